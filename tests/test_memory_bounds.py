"""Every job stays within the memory that it said it would need, and asks for no absurd amount."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

SLACK = 6 << 20  # Small work is not asked about.

WARM_UPS = [
    "generate --size 120 -a kruskal --braid 0.5 --rooms 1 --solution -o w.json -o w.npy -o w.png",
    "generate --size 60 --dungeon --keys 2 --braid 0.5 --sparse 0.5 --solution -o w.tiles.json",
    "generate --size 9 -a eller -o w.svg -o w.pdf -o w.html -o w.tmx -o w.map -o w.gif",
    "generate --size 9 --grid triangle --shape star --solution --heatmap -o w.png",
    "generate --size 9 --grid hex --solution -o w.box",
    "generate --size 9 --grid polar --solution -o w.box",
    "generate --text A -o w.json",
    "generate --size 40 --reveal heart --trail A --look tubes -o w.svg",
    "generate --size 2 -o w.stl -o w.dxf",
    "inspect w.json",
    "dataset --count 2 -o w.npz",
    "dataset --count 2 -o w.parquet",
    "world --size 300 --start 0,0 --finish 0,0 -o w.json",
]
JOBS = {
    "making": [
        "generate --size 1500 -a kruskal -o a.json",
        "generate --size 300000x3 -a kruskal -o a.json",
        "generate --size 1000000x2 -a eller -o a.json",
        "generate --size 1x200000 --solution -o thin.json -o thin.npy",
        "generate --size 200000x2 --ends -o a.json",
        "generate --size 2000 --ends -o a.json",
        "generate --size 1400 --braid 1 -o dense.json -o dense.npy",
        "generate --size 800 --grid triangle --solution -o triangle.json",
        "generate --size 300 --grid polar --solution -o a.json",
        "generate --size 800 --shape star --rooms 3 --ends -o shaped.json",
        "generate --size 900x300 --text Wiki --grid hex -o a.json",
        "generate --size 500 -a puzzle --trail ABC -o a.json",
        "generate --size 200 --reveal heart -o a.json",
        "generate --size 1000 --weave 1 --solution -o woven.json",
        "generate --size 400 --floors 6 --solution -o floors.json",
        "generate --size 400 --floors 3 --weave 1 --wrap xy --solution -o a.json",
        "generate --size 700 --dungeon --keys 8 --braid 0.2 --sparse 0.5 --solution -o a.json",
        "generate --size 200 -a prim --keys 2 -o a.tmj",
        "dataset --count 30000 -o a.npz",
        "dataset --count 30000 -o set.zarr",
        "dataset --count 6000 --sizes 10,30 -o a.parquet",
        "world --size 3000 -o a.json",
        "world --size 40000x2 -o a.json",
        *(
            f"inspect {name}.json"
            for name in ("thin", "dense", "triangle", "shaped", "woven", "floors")
        ),
        *(f"render {name}.npy -o a.zarr" for name in ("thin", "dense")),
        "solve thin.json --method recursive --no-path",
    ],
    "drawing": [
        "generate --size 220 -a kruskal -o a.svg",
        "generate --size 1x30000 --solution -o a.pdf",
        "generate --size 120 --grid hex --heatmap -o a.svg",
        "generate --size 200 --shape star --solution -o a.png",
        "generate --size 120 --look tubes --solution -o a.svg",
        "generate --size 120 --weave 1 -o a.svg",
        "generate --size 120 --look rounded --heatmap -o a.pdf",
        "generate --size 70 --floors 6 --solution -o a.png",
        "generate --size 70 --grid polar -o a.box",
        "generate --size 300 -o a.box",
        "generate --size 20 --margin 1000 --solution -o a.png",
        "generate --size 300 --grid triangle -o a.html",
        "generate --size 150 --passage-tiles 9 -o a.tmx",
        "generate --size 1x60000 --solution -o a.tiles.json",
        "generate --size 300 -o a.map",
        "generate --size 4 --cell-size 100 -o a.gif",
        "generate --size 50 -a kruskal -o a.3mf",
        "generate --size 20 -a kruskal --grid hex -o a.stl",
        "generate --size 12 --grid polar -o a.dxf",
        "generate --size 20 --look tubes --width-mm 200 -o a.svg",
    ],
}


@pytest.mark.thorough
@pytest.mark.parametrize("kind", JOBS)
def test_estimates_hold(kind, tmp_path):
    lines = [
        f"{line} --seed 1" if line.startswith(("g", "w", "d")) else line for line in JOBS[kind]
    ]
    results = subprocess.check_output(
        [sys.executable, Path(__file__).with_name("peaks.py"), json.dumps([WARM_UPS, lines])],
        cwd=tmp_path,
        env=os.environ | {"MIZMAZE_KERNELS": "compiled"},
    )
    faults = [
        f"{line}: status {status}, {peak >> 20} MiB taken, {allowed >> 20} MiB foreseen"
        for line, (status, peak, allowed) in zip(
            lines, map(json.loads, results.splitlines()), strict=True
        )
        if status or not peak - SLACK <= allowed <= 20 * (peak + SLACK)
    ]
    assert faults == []
