"""One line for each figure."""


def report(what: str, figure: str, target: str, met: bool) -> None:
    print(f"{what}: {figure}; {target}: {'met' if met else 'missed'}", flush=True)
