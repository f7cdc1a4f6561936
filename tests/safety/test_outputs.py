"""An input is never an output, all outputs are checked first, and every byte is written."""

import copy
import io
import json
import os
import pickle
import stat
import subprocess
from pathlib import Path

import pytest
from timing import MIZMAZE

import mizmaze
from mizmaze import generate


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def shell(line, **options):
    line = line.replace("mizmaze", " ".join(MIZMAZE))
    return subprocess.run(line, shell=True, capture_output=True, text=True, **options)


@pytest.mark.parametrize(
    "line",
    [
        "render a.zarr --at 1,1 --size 3x3 -o a.zarr",
        "render a.zarr/ --size 3x3 -o b.png -o ./sub/../a.zarr",
        "render a.zarr -o a.zarr/inside.png",
        "render a.png -o link.png",
        "render link.png -o a.png",
        "solve a.png -o twin.png",
        "solve a.png -o a.png",
        "generate --mask a.png -o a.png",
        "generate --text A --font font.pdf -o font.pdf",
        "book --font font.pdf -o b.pdf --answers-file font.pdf",
    ],
)
def test_an_input_is_never_an_output(command, line):
    for name in "a.zarr", "a.png", "font.pdf":
        generate(6, seed=1).with_ends().save(name)
    os.mkdir("sub")
    os.symlink("a.png", "link.png")
    os.link("a.png", "twin.png")
    before = everything()
    status, _, err = command(line)
    assert (status, "is being read" in err, everything()) == (2, True, before)


@pytest.mark.parametrize("line", ["solve - -o a.txt < a.txt", "solve a.txt >> a.txt"])
def test_nor_through_the_shell(command, line):
    generate(6, seed=1).with_ends().save("a.txt")
    before = everything()
    assert ("is being read" in shell(f"mizmaze {line}").stderr, everything()) == (True, before)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate --size 101x100 -o k.png -o k.gif", "too many to animate"),
        ("generate --size 1x3300 --cell-size 20 --margin 0 -o k.png -o k.gif", "to a side"),
        ("generate --size 1x600000 -o k.txt -o k.png", "1,000,000"),
        ("generate --size 1x20000000 -a eller --format png", "1,000,000"),
        ("generate -o k.png -o ./K.png", "would overwrite"),
        ("generate --size 4 -o k.png -o k.map", "other problems"),  # Known only while writing.
        ("render k.png -o k.txt --format gif", "no recipe"),
        ("solve k.png -o solved.png -o k.gif --compare", "draws only"),
        ("world --closed --size 200 -o w.zarr -o k.gif", "too many to animate"),
        ("generate --size 1x1000000 -a wilson -o k.txt", "kruskal"),
        ("generate --size 400000x10 -a aldous-broder -o k.txt", "can last hours"),
    ],
)
def test_a_refusal_leaves_every_output_as_it_was(command, line, cause):
    generate(6, seed=1).with_ends().save("k.png")
    Path("k.map.scen").write_text("mine")
    before = everything()
    status, out, err = command(line)
    assert (status, out, cause in err, everything()) == (2, "", True, before), err


@pytest.mark.parametrize(
    "line",
    [
        "ulimit -f 100; mizmaze generate --size 300 -a binary-tree > f.txt",
        "ulimit -f 1; mizmaze stream --height 50 > f.txt",
        "mizmaze generate > /dev/full",
        "mizmaze --version > /dev/full",
        "mizmaze generate >&-",
    ],
)
def test_standard_output_takes_every_byte_or_the_command_fails(command, line):
    # Under `ulimit`, Python would cut its own bytecode short, and break every later import of it.
    done = shell(line, env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"})
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("error: cannot write standard output")


@pytest.mark.parametrize(
    "line", ["solve a.txt --json -o b.txt > /dev/full", "generate --format json -o b.txt > b.txt"]
)
def test_a_file_is_not_written_if_standard_output_cannot_be(command, line):
    generate(6, seed=1).with_ends().save("a.txt")
    Path("b.txt").touch()
    before = everything()
    assert (shell(f"mizmaze {line}").returncode, everything()) == (2, before)


def test_a_pipe_that_does_not_block_gets_every_byte():
    ours, theirs = os.pipe()
    os.set_blocking(theirs, False)
    line = "generate --size 300 -a binary-tree --seed 1"
    with subprocess.Popen([*MIZMAZE, *line.split()], stdout=theirs), open(ours, "rb") as pipe:
        os.close(theirs)
        assert pipe.read() == generate(300, algorithm="binary-tree", seed=1).to_bytes("txt")


def test_a_closed_pipe_is_no_failure_and_the_files_are_kept(command):
    ours, theirs = os.pipe()
    os.close(ours)
    for line in "--help", "generate -o a.json -o -":
        assert subprocess.run([*MIZMAZE, *line.split()], stdout=theirs).returncode == 0
    assert mizmaze.load("a.json").width == 20


def test_an_unbuffered_file_gets_a_whole_book():
    class Slow(io.RawIOBase):
        taken = b""

        def writable(self):
            return True

        def write(self, data):
            self.taken += bytes(data[:999])
            return min(len(data), 999)

    files = Slow(), io.BytesIO()
    for file in files:
        mizmaze.make_book(file, count=1, hardest=2, seed=1)
    assert files[0].taken == files[1].getvalue()


@pytest.mark.parametrize("line", ["generate -o a.zarr", "dataset --count 3 -o a.zarr"])
def test_replacing_a_store(command, line):
    command(line)
    os.chmod("a.zarr", 0o700)
    inner = next(Path("a.zarr").rglob("c"))
    for folder in Path("a.zarr"), inner:
        (folder / ".DS_Store").touch()
    assert command(line)[0] == 0
    assert stat.S_IMODE(os.stat("a.zarr").st_mode) == 0o700

    (inner / "notes.txt").write_text("mine")
    before = everything()
    status, _, err = command(line)
    assert (status, "c/notes.txt" in err, everything()) == (2, True, before)


def test_a_window_on_a_closed_world_can_be_saved_over(tmp_path):
    for _ in range(2):
        mizmaze.World(1, size=(20, 20)).window(0, 0, 5, 5).save(tmp_path / "a.zarr")
    assert mizmaze.load(tmp_path / "a.zarr").width == 5


def test_the_longest_names(command):
    for name in "迷" * 80 + ".png", "迷" * 83 + "a.zarr":
        assert command(f"generate --size 3 -o {name}")[0] == 0
        assert mizmaze.generate_file(name, 3, seed=1) == 1
    assert len(os.listdir()) == 2


def test_no_copy_of_a_maze_can_be_changed():
    made = generate(shape="heart", seed=1).with_solution()
    for maze in made, pickle.loads(pickle.dumps(made)), copy.deepcopy(made):
        assert maze == made
        assert json.loads(json.dumps(maze.recipe))["seed"] == 1
        with pytest.raises(TypeError):
            maze.recipe["seed"] = 2
        for array in maze.passages, maze.solution.points, maze.grid.mask:
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0


def test_a_fault_of_ours_is_not_taken_for_no_path(command, monkeypatch):
    monkeypatch.setattr("mizmaze.carvers.carve", lambda *args: 1 / 0)
    status, _, err = command("generate")
    assert (status, "ZeroDivisionError" in err) == (70, True)


def test_the_library_keeps_a_picture_that_its_style_names(command):
    command("generate --size 6 --seed 1 --ends -o m.json -o p.png -o p.gif")
    before = everything()
    for write in (
        lambda: mizmaze.load("m.json").save("p.png", start_picture="p.png"),
        lambda: mizmaze.render_file("m.json", "p.png", style=mizmaze.Style(start_picture="p.png")),
        lambda: mizmaze.solve_file("m.json", output="p.gif", finish_picture="p.gif"),
    ):
        with pytest.raises(mizmaze.WriteError, match="being read"):
            write()
    assert everything() == before


def test_an_export_is_renewed_from_its_own_list_and_takes_no_pdfs_name(command):
    book = "book --count 1 --hardest 1 --seed 1"
    assert command(f"{book} -o one.pdf --export one")[0] == 0
    assert command("book one/book.toml -o two.pdf --export one")[0] == 0
    before = everything()
    for line in f"{book} -o y.pdf --export y.pdf", "book one/book.toml -o one/book.toml":
        assert command(line)[0] == 2
    assert everything() == before and not Path("y.pdf").exists()


@pytest.mark.parametrize("name", ["page/link", "page/a.js", ".DS_Store"])
@pytest.mark.parametrize("target", ["mine", "mine/notes.txt", "nothing"])
def test_a_site_that_holds_a_link_is_not_replaced(command, monkeypatch, name, target):
    monkeypatch.setattr("mizmaze.web.site.folder.fetch", lambda folder: pytest.fail("not refused"))
    for folder in "public/page", "mine":
        os.makedirs(folder)
    Path("mine/notes.txt").touch()
    Path("public/mizmaze-site.txt").write_text("mizmaze-site.txt\npage/a.js\n")
    Path("public", name).symlink_to(Path(target).absolute())
    status, _, err = command("site public")
    assert (status, f"holds {name}" in err, Path("public", name).is_symlink()) == (2, True, True)


def test_nor_is_a_store(command):
    command("generate -o a.zarr")
    os.rename("a.zarr/c", "chunks")
    os.symlink("../chunks", "a.zarr/c")
    assert (command("generate -o a.zarr")[0], os.path.islink("a.zarr/c")) == (2, True)
