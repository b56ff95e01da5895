"""The parts of `battleline serve` that need no process. tests/faults tries the whole."""

import dataclasses

import ifaddr
import pytest

from builder.config.cores import quotas
from builder.config.server.banner import banner
from builder.config.server.spools import Spool
from builder.core.bodies import IN_MEMORY, TransferError


@pytest.fixture
def networks(monkeypatch):
    def connect(**addresses):
        found = [ifaddr.Adapter(k, k, [ifaddr.IP(ip, 24, k)]) for k, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return connect


def test_a_server_for_the_room_gives_its_wifi_address_and_a_qr_code(networks):
    networks(lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.3", wlan0="192.168.1.20")
    lines = banner("0.0.0.0", 8000, coloured=False).splitlines()
    assert lines[0].startswith("Battleline is at http://127.0.0.1:8000/")
    assert lines[1] == "On a phone, open http://192.168.1.20:8000/ or scan this:"
    assert set("".join(lines[2:-1])) == set("█▀▄ ")
    assert lines[-1].endswith("http://172.17.0.1:8000/")


def test_no_address_is_offered_that_a_phone_could_not_use(networks, settings):
    networks(lo="127.0.0.1")
    assert "on no network" in banner("0.0.0.0", 8000, coloured=False)
    assert "phone" not in banner("127.0.0.1", 8000, coloured=False)
    settings.PUBLIC_URL = "https://lists.example"
    assert "address is https://lists.example/" in banner("127.0.0.1", 8000, coloured=False)
    assert "open https://lists.example/ or" in banner("0.0.0.0", 8000, coloured=False)


@pytest.mark.parametrize(
    ("group", "files", "cores"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, {2}),
        ("0::/", {"cpu.max": "max 100000"}, set()),
        ("0::/a/b", {"a/cpu.max": "50000 100000", "a/b/cpu.max": "400000 100000"}, {1, 4}),
        ("2:cpu,cpuacct:/x", {"cpu/cpu.cfs_quota_us": "300", "cpu/cpu.cfs_period_us": "100"}, {3}),
        ("2:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, set()),
    ],
)
def test_a_containers_cpu_limit_is_found(tmp_path, group, files, cores):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {**files, "proc/self/cgroup": group}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert set(quotas(tmp_path)) == cores


def test_large_transfers_share_an_allowance_that_small_ones_never_meet(settings):
    settings.LIMITS = dataclasses.replace(settings.LIMITS, upload_bytes=IN_MEMORY)
    with Spool() as second:
        with Spool() as first:
            first.add(bytes(6 * IN_MEMORY))
            second.add(bytes(IN_MEMORY))
            with pytest.raises(TransferError, match="busy with other large files"):
                second.add(b"x")
        second.add(b"x")
        assert second.size == IN_MEMORY + 1
