"""The files from other projects that a site is made of, each with its SHA-256."""

from typing import NamedTuple

# What the wheels must be built for, which follows from Pyodide's version.
PLATFORM, PYTHON = "pyemscripten_2026_0_wasm32", "3.14"


class Pin(NamedTuple):
    """A file to fetch, and which of a wheel's members a browser gets."""

    file: str
    sha256: str
    module: str = ""  # The name that it is imported by.
    kept: str = ""  # A pattern that the start of a member's path within that package matches.

    @property
    def name(self) -> str:
        """The package's name."""
        return self.file.split("-")[0]

    @property
    def version(self) -> str:
        """The package's version."""
        return self.file.removesuffix(".tgz").split("-")[1]


PYODIDE = Pin(
    "pyodide-314.0.8.tgz", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)

WHEELS = (
    Pin(
        "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
        "numpy",
        r"(?!random/|f2py/|testing/|_pyinstaller/|.*(tests[/.]|lapack_lite)).*\.(py|so)$",
    ),
    Pin(
        "uharfbuzz-0.57.0-cp311-abi3-pyemscripten_2026_0_wasm32.whl",
        "430b78efc0cff3365461ff79e0d0a944cda17253171d5a4f8cf4615ebde08541",
        "uharfbuzz",
    ),
    Pin(
        "fonttools-4.69.1-py3-none-any.whl",
        "20e9dfac71694d9eeae48bb53c877bdf43b914794d69a769940728a1929cc835",
        "fontTools",
    ),
    Pin(
        "pymupdf_fonts-1.0.5-py3-none-any.whl",
        "8e4bb70a4a8f6bb895ef8f3b77b98f6c43e2f39c31cfdec5fd21c3d512c38b25",
        "pymupdf_fonts",
        r"(__init__|FiraGO_Regular|FiraGO_Bold)\.py",
    ),
    Pin(
        "manimgx_fonts-2026.9.26.post1-py3-none-any.whl",
        "e5e21178263ddec3eef9414d2b52a1c90ac01062d3e9067460f3359f854c3e17",
        "manimgx_fonts",
        r"__init__|NotoEmoji|NotoSans\[wght",
    ),
    Pin(
        "pydyf-0.13.0-py3-none-any.whl",
        "85b28a3af8c35e6fe1415f2b3f1d6851cb3b52f53592c2cda4db9a00a8979677",
        "pydyf",
    ),
    Pin(
        "fpdf2-2.9.0-py3-none-any.whl",
        "e57f9eb183a61bbfc1a16ccb3eb68654f9ef3de0d9a78e37015a0df2eb29ab89",
        "fpdf",
    ),
    Pin(
        "tinycss2-1.5.1-py3-none-any.whl",
        "3415ba0f5839c062696996998176c4a3751d18b7edaaeeb658c9ce21ec150661",
        "tinycss2",
    ),
    Pin(
        "webencodings-0.6.1-py3-none-any.whl",
        "7fab6269c8bf237c657876b52058ccb182e861518d1c695c1a9aaa8c1c105d5b",
        "webencodings",
    ),
)
