import os
import shutil
import subprocess

import pytest

from tests.support import ROOT

# Short runs of Java are quicker without its optimising compiler.
QUICK_JAVA = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}

# Each language's checks that its toolchain is there, and what supplies the part that each checks.
TOOLCHAINS = {
    "cpp": {
        "command -v g++": "g++",
        "command -v wsdl2h soapcpp2": "gsoap",
        "pkg-config gsoap++": "libgsoap-dev and pkg-config",
    },
    "csharp": {"command -v wsdl && command -v mcs": "mono-devel"},
    "java": {"command -v javac": "default-jdk-headless", "command -v wsimport": "jaxws"},
    "node": {"command -v node && command -v npm": "Node.js with npm"},
    "perl": {"perl -MSOAP::Lite -e 1": "libsoap-lite-perl"},
    "php": {"php --ri soap": "php-cli and php-soap"},
}


@pytest.fixture(scope="session")
def run():
    """Runs a command of a language's toolchain, which must be installed and must succeed."""
    missing = {
        language: [
            package
            for check, package in checks.items()
            if subprocess.run(check, shell=True, capture_output=True).returncode
        ]
        for language, checks in TOOLCHAINS.items()
    }

    def run(language, *command, cwd=None):
        if missing[language]:
            pytest.fail(f"the {language} client needs {', '.join(missing[language])}", False)
        # In the C locale, text that is right only by the machine's default encoding goes wrong.
        env = os.environ | QUICK_JAVA | {"LC_ALL": "C"}
        done = subprocess.run(
            command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    """Copies of the examples, so that nothing built from an older WSDL is used."""
    copy = tmp_path_factory.mktemp("examples") / "clients"
    built = shutil.ignore_patterns("build", "node_modules", "python")
    return shutil.copytree(ROOT / "clients", copy, ignore=built)
