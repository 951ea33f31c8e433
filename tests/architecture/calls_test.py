"""Within these layers no file calls, even indirectly, one that calls it."""
import graphlib
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LAYERS = ['suite', 'campaign', 'verify']


def calls_within(layer):
    """For each source of the layer, the others whose symbols it uses."""
    objects = Path(os.environ.get('TTF', 'build/ttf')).parent / 'CMakeFiles' / f'{layer}.dir'
    home, used = {}, defaultdict(set)
    for source in Path(layer).rglob('*.c'):
        compiled = objects / f'{source}.o'
        listing = subprocess.run(['nm', '-gP', compiled], capture_output=True, text=True, check=True).stdout
        for name, kind, *_ in map(str.split, listing.splitlines()):
            if kind == 'U':
                used[str(source)].add(name)
            else:
                home[name] = str(source)
    return {source: {home[name] for name in names if name in home} for source, names in used.items()}


for layer in LAYERS:
    calls = calls_within(layer)
    assert any(calls.values()), f'no calls were found in {layer}/'
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as error:
        sys.exit('these call each other: ' + ' <- '.join(error.args[1]))
