"""Installs the wheel, and then the git repository, away from the checkout, and uses each."""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.support.lists import fleet, pdf_text
from tests.support.server import ROOT, Server, Store
from tests.support.visitor import Visitor


def use(folder, program):
    with Server(Store(folder, "", [program], empty=True)) as server:
        visitor = Visitor(server.url)
        path = visitor.start(fleet("narn", "narn/gquan"))
        page = visitor.get(path).decode()
        assets = re.findall(r'"(/static/[^"]+)"', page)
        assert "G&#x27;Quan" in page
        assert len(assets) > 5
        assert all(visitor.get(asset) for asset in assets)
        assert "Heavy Cruiser" in pdf_text(visitor.get(f"{path}sheet/?as=pdf"))


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        venv.create(folder / "venv", with_pip=True)
        install = [folder / "venv/bin/pip", "install", "-q", "-c", ROOT / "constraints.txt"]
        subprocess.run([*install, *folder.glob("*.whl")], check=True)
        use(folder / "wheel", folder / "venv/bin/battleline")
        print("The installed wheel served a page, its static files and a PDF.")
        from_git = ["--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"]
        subprocess.run([*install, *from_git], check=True)
        use(folder / "git", folder / "venv/bin/battleline")
        print("So did the last commit, installed from git.")


if __name__ == "__main__":
    main()
