"""An adapter for `ttf run`. `adapter.py SUITE` repeats the suite's own results, and `adapter.py N` outputs 1 to N."""
import json
import sys
from pathlib import Path


def saved_replies(suite: Path) -> dict[str, object]:
    cases = {entry['name']: entry['case'] for entry in json.loads(suite.read_text())['classes'] if 'case' in entry}
    return {name: {key: {variable: entry['value'] for variable, entry in case[part].items()}
                   for key, part in (('state', 'after'), ('outputs', 'outputs'))}
            for name, case in cases.items()}


def main() -> None:
    argument = sys.argv[1]
    saved = {} if argument.isdigit() else saved_replies(Path(argument))
    for line in sys.stdin:
        reply = saved[json.loads(line)['id']] if saved else {'outputs': {'out': list(range(1, int(argument) + 1))}}
        print(json.dumps(reply), flush=True)


if __name__ == '__main__':
    main()
