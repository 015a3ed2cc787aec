"""What is built for other machines: the wheels, each installed alone outside the checkout, and the Compose file."""

import ast
import asyncio
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest
import yaml
from uv import find_uv_bin

from harness.client import Client
from harness.gateways import Served, environment, store_variables

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).parents[1]
ALONE = {"PYTHONPATH": ""}
UNFOUND = "import sys, importlib.util as u; print(*(name for name in sys.argv[1:] if not u.find_spec(name)), end='')"


def run(*line, cwd, **variables):
    done = subprocess.run(line, cwd=cwd, env=environment(**ALONE, **variables), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def outside(tmp_path):
    yield tmp_path
    shutil.rmtree(tmp_path / "env", ignore_errors=True)  # It is large, and pytest keeps its folders.


def install(project, folder):
    """Build an sdist, and a wheel from that, and install the wheel in `folder`/env. Returns its files."""
    uv = find_uv_bin()
    run(uv, "build", "--python", sys.executable, "--out-dir", "dist", project, cwd=folder)
    [wheel] = folder.glob("dist/*.whl")
    run(uv, "venv", "--python", sys.executable, "env", cwd=folder)
    run(uv, "pip", "install", "--python", "env", "--constraints", ROOT / "requirements.txt", wheel, cwd=folder)
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name}


def files_under(folder, packaged_as):
    found = (path for path in folder.rglob("[!.]*") if path.is_file() and "__pycache__" not in path.parts)
    return {f"{packaged_as}/{path.relative_to(folder).as_posix()}" for path in found}


def imported_by(files):
    """Every package that is imported anywhere, also in a function that no test of the wheel would call."""
    nodes = [node for name, text in files.items() if name.endswith(".py") for node in ast.walk(ast.parse(text))]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names - {"_typeshed"}


@pytest.mark.usefixtures("whole_store")
async def test_the_server_installs_alone_from_its_wheel_and_memorizes_and_searches(outside, settings, kith):
    files = await asyncio.to_thread(install, ROOT, outside)
    python = outside / "env/bin/python"

    assert set(files) == files_under(ROOT / "app/kith", "kith") | files_under(ROOT / "cypher", "kith/cypher")
    assert run(python, "-c", UNFOUND, *imported_by(files), cwd=outside) == "sentence_transformers"
    assert run(python, "-c", UNFOUND, "kith_client", "pytest", "torch", cwd=outside) == "kith_client pytest torch"
    assert sum(path.lstat().st_size for path in (outside / "env").rglob("*")) < 800e6

    variables = environment(**ALONE, KITH_EMBEDDING_MODEL="intfloat/e5-small-v2", **store_variables(settings))
    serve = [outside / "env/bin/kith", "serve", "--port", "0"]
    refused = await asyncio.to_thread(subprocess.run, serve, env=variables, capture_output=True, text=True, timeout=60)
    assert refused.returncode and "`make models`" in " ".join(refused.stderr.split())

    with Served(outside / "log", kith=outside / "env/bin/kith", **ALONE, **store_variables(settings)) as served:
        async with httpx.AsyncClient(base_url=served.url, timeout=60) as http:
            installed = Client(http, kith.secret)
            await installed.memorize("Bo is vegetarian.")
            assert await installed.search("what can he eat?", rerank=True) == ["Bo is vegetarian."]
            assert "main.js" in (await http.get("/")).text
        run(python, ROOT / "scripts/ready.py", cwd=outside, KITH_PORT=served.url.rpartition(":")[2])
    assert served.process.returncode == 0


def test_the_sdk_installs_alone_from_its_wheel(outside):
    files = install(ROOT / "sdk", outside)

    assert set(files) == files_under(ROOT / "sdk/kith_client", "kith_client")
    assert run(outside / "env/bin/python", "-c", f"import kith_client; {UNFOUND}", "kith", cwd=outside) == "kith"


def test_compose_checks_health_keeps_data_listens_on_loopback_and_has_no_default_password():
    for service in yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"].values():
        [password] = [value for name, value in service["environment"].items() if name.endswith(("_AUTH", "_PASSWORD"))]
        assert "${KITH_NEO4J_PASSWORD:?" in password
        assert {port.partition(":")[0] for port in service["ports"]} == {"127.0.0.1"}
        assert "/data" in [volume.partition(":")[2] for volume in service["volumes"]]
        assert service["healthcheck"]["test"]
