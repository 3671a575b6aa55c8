"""``rolescope methods``: the registry, as a list."""

from dataclasses import fields


def run() -> None:
    """List the embedding methods, and the settings that --set can change."""
    from rolescope.methods.registry import METHODS

    for name, method in METHODS.items():
        print(f"{name}: {method.summary}{' Needs the neural extra.' * method.needs_neural}")
        for item in fields(method):
            if "help" in item.metadata and item.name != "seed":
                print(f"    {f'{item.name}={item.default}':<24}{item.metadata['help']}")
