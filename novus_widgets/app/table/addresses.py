"""The addresses that `novus-workbook play` prints."""

import socket
from urllib.parse import urlsplit

import psutil

from novus_widgets.app.table.keys import Keys
from novus_widgets.app.table.site import PATHS
from novus_widgets.app.terminal_qr import print_qr_code
from novus_widgets.hosts.host import OWN_COMPUTER


def own_addresses() -> list[str]:
    """Return this computer's network addresses, with the kind that home routers give first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    ]
    usable = [each for each in found if not each.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda x: (not x.startswith("192.168."), not x.startswith("10.")))


def print_addresses(port: int, keys: Keys, network: bool, has_table: bool) -> str:
    """Print the players' addresses, then the TV's and the GM's. Return the one to open here."""

    def address(host: str, path: str = "/", secret: str = keys.players) -> str:
        return f"http://{host}:{port}{path}?token={secret}"

    here, hosts = address(OWN_COMPUTER), own_addresses() if network else []
    print(f"The play page is at:\n\n    {here}\n")
    if network:
        _print_network_links([address(host) for host in hosts])
    if has_table:
        print(f"For a TV: {address(next(iter(hosts), OWN_COMPUTER), PATHS['tv'])}")
        here = address(OWN_COMPUTER, PATHS["gm"], keys.gm)
        print(f"For the GM, on this computer only: {here}\n")
    print("Press Ctrl+C to stop.", flush=True)
    return here


def _print_network_links(links: list[str]) -> None:
    if not links:
        print("This computer is on no network. Join the table's Wi-Fi and start again.")
    # The likeliest comes last, since the others scroll out of sight.
    for link in reversed(links):
        which = "this network" if len(links) == 1 else f"the network of {urlsplit(link).hostname}"
        print(f"Players on {which} can scan the code, or open:\n\n    {link}\n")
        print_qr_code(link)
        print()
