"""Builds and runs the first game outside the checkout, in each way that the guide gives."""

import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["WILDFIRE_BUILD"])
GUIDE = (SOURCE / "docs" / "getting-started.md").read_text(encoding="utf-8")
BURNT = r"^[1-9]\d\d+ cells have burnt out"

# A game that wants only fire must manage without these.
OTHER_PACKAGES = ("PkgConfig", "glm", "nlohmann_json", "PNG", "glfw3", "CLI11", "GTest")
HIDDEN = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in OTHER_PACKAGES]

SYSTEM_LIBRARIES = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"))
C_LIBRARY = r"libc|libm|libdl|libpthread|ld-linux.*"

SHARED_CPP_GAME = """
#include <wildfire/fire/sweep.hpp>
#include <wildfire/renderer.hpp>
#include <iostream>

int main() {
    const wildfire::Device device;
    const wildfire::Renderer renderer(device);
    std::cout << (wildfire::encodePng(wildfire::Image({2, 2})).size() > 8);
    try {
        const wildfire::Sweep sweep(device, wildfire::FireMap({4, 4, 1})); // It has no fuel.
    } catch (const wildfire::Error&) {
        std::cout << " caught, " << std::uncaught_exceptions() << " uncaught";
    }
}
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def read_guide_snippet(language, marker):
    (block,) = [
        each for each in re.findall(rf"```{language}\n(.*?)```", GUIDE, re.S) if marker in each
    ]
    return block


def get_needed_libraries(binary):
    return re.findall(r"\(NEEDED\).*\[(.*)\.so", run("readelf", "--dynamic", binary))


def get_functions(binary, *options):
    table = run("nm", "--defined-only", "--demangle", *options, binary)
    return set(re.findall(r"^\w+ T (.*)", table, re.M))


class ExternalProjectTestCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.directory = Path(scratch.name)

    def new_project(self, lists=""):
        project = self.directory / self._testMethodName
        project.mkdir()
        (project / "main.cpp").write_text(read_guide_snippet("cpp", "int main"))
        (project / "main.c").write_text(read_guide_snippet("c", "int main"))
        (project / "CMakeLists.txt").write_text(lists)
        return project

    def build(self, project, *options, target="game"):
        run("cmake", "-S", project, "-B", project / "build", "-G", "Ninja", *options)
        run("cmake", "--build", project / "build", "--target", target)
        return project / "build"


class Installed(ExternalProjectTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("cmake", "--install", BUILD, "--prefix", cls.directory / "first prefix")
        cls.prefix = (cls.directory / "first prefix").rename(cls.directory / "moved")
        cls.found_there = f"-DCMAKE_PREFIX_PATH={cls.prefix}"
        (cls.library,) = cls.prefix.glob("lib*/**/libwildfire.so")
        # The distribution's own C++ runtime, which may be older than the compiler's.
        oldest = min(SYSTEM_LIBRARIES.glob("libstdc++.so.6.0.??"))
        (cls.directory / "runtime").mkdir()
        (cls.directory / "runtime/libstdc++.so.6").symlink_to(oldest)
        cls.stock_library_path = f"{cls.directory}/runtime:{SYSTEM_LIBRARIES}"
        cls.redistributable = cls.prefix / "share/wildfire/redist/libwildfire.so"

    def test_cmake_finds_the_fire_alone(self):
        project = self.new_project(read_guide_snippet("cmake", "find_package"))
        self.assertRegex(run(self.build(project, self.found_there, *HIDDEN) / "game"), BURNT)

    def test_cmake_links_every_other_component(self):
        names = "c consequences forest import render sand water world"
        project = self.new_project(f"""
            cmake_minimum_required(VERSION 3.22)
            project(game C CXX)
            find_package(wildfire 0.1 REQUIRED COMPONENTS {names})
            add_executable(game main.c)
            target_link_libraries(game {" ".join(f"wildfire::{name}" for name in names.split())})
            find_package(wildfire QUIET COMPONENTS lava)
            if(wildfire_FOUND)
                message(FATAL_ERROR "an unknown component was found")
            endif()""")
        self.assertRegex(run(self.build(project, self.found_there) / "game"), BURNT)

    def test_a_component_without_its_package_fails_only_if_it_is_required(self):
        project = self.new_project("""
            cmake_minimum_required(VERSION 3.22)
            project(game CXX)
            find_package(wildfire QUIET COMPONENTS fire OPTIONAL_COMPONENTS import sand)
            message(STATUS "${wildfire_FOUND} ${wildfire_import_FOUND} ${wildfire_sand_FOUND};")
            find_package(wildfire QUIET COMPONENTS import)
            message(STATUS "${wildfire_FOUND} ${wildfire_NOT_FOUND_MESSAGE}")""")
        (project / "empty").mkdir()
        without_minizip = os.environ | {"PKG_CONFIG_LIBDIR": str(project / "empty")}
        arguments = ("-S", project, "-B", project / "build", "-G", "Ninja", self.found_there)
        output = run("cmake", *arguments, env=without_minizip)
        self.assertIn("-- 1 FALSE TRUE;", output)
        self.assertRegex(output, '-- (0|FALSE) .*"import" needs minizip')

    def test_the_installed_examples_build(self):
        (examples,) = self.prefix.glob("share/doc/*/examples")
        build = self.build(examples / "engine", self.found_there, target="engine")
        run(build / "engine", "--frames", "2", "--width", "32", "--picture", "a.ppm", cwd=build)
        self.assertTrue((build / "a.ppm").read_bytes().startswith(b"P6"))
        build = self.build(examples, self.found_there, target="village")
        self.assertTrue((build / "village").is_file())

    def test_the_headers_compile_as_cpp20(self):
        headers = sorted(self.prefix.glob("include/wildfire/**/*.h*"))
        self.assertGreater(len(headers), 50)
        source = "".join(f'#include "{header}"\n' for header in headers)
        flags = ("-std=c++20", "-pedantic-errors", "-fsyntax-only", f"-I{self.prefix}/include")
        run("c++", *flags, "-x", "c++", "-", input=source)

    def test_the_shared_library_has_every_public_function(self):
        headers = "".join(path.read_text() for path in self.prefix.glob("include/**/*.h*"))
        types = set(re.findall(r"^(?:class|struct) (\w+).*\{", headers, re.M))
        free_functions = set(re.findall(r"^(?:\S[^(=\n]*[ &*])?([a-z]\w+)\(", headers, re.M))
        expected = set()
        for archive in self.library.parent.glob("libwildfire_*.a"):
            for function in get_functions(archive):
                name = re.sub(r"\[abi:\w+\]|\(.*", "", function).split("::")
                if name[0] != "wildfire":
                    continue
                is_member = len(name) == 3 and name[1] in types
                if is_member or (len(name) == 2 and name[1] in free_functions):
                    expected.add(function)
        self.assertGreater(len(expected), 300)
        self.assertEqual(sorted(expected - get_functions(self.library, "--dynamic")), [])

    def test_exceptions_and_pictures_cross_the_shared_library(self):
        project = self.new_project()
        (project / "main.cpp").write_text(SHARED_CPP_GAME)
        paths = {"PKG_CONFIG_PATH": str(self.library.parent / "pkgconfig")}
        paths["LD_LIBRARY_PATH"] = str(self.library.parent)
        script = "c++ -std=c++20 main.cpp $(pkg-config --cflags --libs wildfire) && ./a.out"
        output = run("sh", "-ec", script, cwd=project, env=os.environ | paths)
        self.assertEqual(output, "1 caught, 0 uncaught")

    def test_the_binaries_load_with_the_system_runtime(self):
        environment = os.environ | {"LD_LIBRARY_PATH": self.stock_library_path}
        for binary in (self.library, self.redistributable, self.prefix / "bin/wildfire"):
            report = run("sh", "-c", 'ldd -r "$0" 2>&1', binary, env=environment)
            self.assertNotRegex(report, "not found|undefined symbol")
            self.assertNotRegex(run("readelf", "--dynamic", binary), "RPATH|RUNPATH")

    def test_the_shared_library_needs_only_the_c_and_cpp_runtimes(self):
        for name in get_needed_libraries(self.library):
            self.assertRegex(name, rf"^({C_LIBRARY}|libstdc\+\+|libgcc_s)$")

    def test_the_redistributable_has_the_c_api_and_needs_only_the_c_library(self):
        for name in get_needed_libraries(self.redistributable):
            self.assertRegex(name, f"^({C_LIBRARY})$")
        functions = get_functions(self.library, "--dynamic")
        expected = {name for name in functions if name.startswith("wf")}
        self.assertEqual(get_functions(self.redistributable, "--dynamic"), expected)
        project = self.new_project("""
            cmake_minimum_required(VERSION 3.22)
            project(game C)
            find_package(wildfire REQUIRED COMPONENTS redist)
            add_executable(game main.c)
            target_link_libraries(game wildfire::redist)""")
        self.assertRegex(run(self.build(project, self.found_there) / "game"), BURNT)

    def test_pkg_config_serves_c_and_cpp(self):
        project = self.new_project()
        paths = {"PKG_CONFIG_PATH": str(self.library.parent / "pkgconfig")}
        paths["LD_LIBRARY_PATH"] = str(self.library.parent)
        for marker in ("cc -std=c99", "c++ -std=c++20"):
            script = read_guide_snippet("sh", marker)
            self.assertRegex(run("sh", "-ec", script, cwd=project, env=os.environ | paths), BURNT)

    def test_the_shared_library_exports_only_what_is_public(self):
        table = run(
            "nm", "--dynamic", "--defined-only", "--extern-only", "--demangle", self.library
        )
        symbols = [line.split(" ", 2)[2] for line in table.splitlines()]
        headers = "".join(path.read_text() for path in self.prefix.glob("include/**/*.h*"))
        public = set(re.findall(r"\w+", re.sub(r"//.*", "", headers)))
        self.assertIn("wildfire::FireSim::tick()", symbols)
        for symbol in symbols:
            name = re.sub(r"^(typeinfo|typeinfo name|vtable) for |\[abi:\w+\]|\(.*", "", symbol)
            self.assertRegex(name, r"^wf[A-Z]|^wildfire::(detail::|[A-Z]\w+::)?[^:]+$")
            self.assertIn(re.findall(r"\w+", name)[-1], public, symbol)

    def test_the_command_runs_completes_and_has_a_manual(self):
        program = self.prefix / "bin" / "wildfire"
        self.assertNotIn(str(SOURCE), run("readelf", "--dynamic", program))
        arguments = ("run", "--scenario", "single-ignition", "--ticks", "3", "--json")
        self.assertIn('"digest"', run(program, *arguments, cwd=self.directory))

        def complete(*words):
            script = f"""source "$0"; COMP_WORDS=("$@"); COMP_CWORD={len(words)}
                _wildfire "$1" "${{@: -1}}" "${{@: -2:1}}"; echo "${{COMPREPLY[@]}}" """
            completion = self.prefix / "share/bash-completion/completions/wildfire"
            return run("bash", "-c", script, completion, program, *words).split()

        self.assertEqual(complete("pre"), ["preview"])
        self.assertEqual(complete("run", "--scen"), ["--scenario"])
        self.assertEqual(complete("run", "--scenario", "vall"), ["valley"])
        manual = (self.prefix / "share/man/man1/wildfire.1").read_text()
        self.assertRegex(manual, r'(?s)\.SH "WILDFIRE RUN".*\\-\\-ticks')


class Fetched(ExternalProjectTestCase):
    def test_git_gives_the_fire_alone_and_a_small_shared_library(self):
        repository = self.directory / "wildfire.git"
        listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        for name in run(*listing, cwd=SOURCE).split("\0"):
            if (SOURCE / name).is_file():
                (repository / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(SOURCE / name, repository / name)
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        for step in (("init", "-b", "main"), ("add", "."), (*author, "commit", "-m", "All")):
            run("git", *step, cwd=repository)

        project = self.new_project(read_guide_snippet("cmake", "FetchContent"))
        options = (f"-DWILDFIRE_URL={repository.as_uri()}", "-DCMAKE_BUILD_TYPE=Release", *HIDDEN)
        build = self.build(project, *options, target="all")
        self.assertRegex(run(build / "game"), BURNT)
        built = {path.stem.removeprefix("libwildfire_") for path in build.rglob("*.a")}
        self.assertEqual(built, {"core", "cpu", "gpu", "runtime", "fire_model", "fire"})

        self.build(project, target="wildfire_shared")
        (library,) = build.rglob("libwildfire.so")
        run("strip", "-o", build / "stripped.so", library)
        size = (build / "stripped.so").stat().st_size
        print(f"the fire-only shared library has {size} bytes")
        self.assertLess(size, 2_000_000)


class WithoutVulkan(ExternalProjectTestCase):
    """Embeds and installs every library, where each Vulkan header and glslc is an error."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.blocked = cls.directory / "blocked"
        include_directory = Path(os.environ["WILDFIRE_VULKAN_HEADERS"])
        for header in include_directory.glob("vulkan/*"):
            shadow = cls.blocked / header.relative_to(include_directory)
            shadow.parent.mkdir(parents=True, exist_ok=True)
            shadow.write_text("#error Vulkan is not installed\n")
        (cls.blocked / "glslc").symlink_to(shutil.which("false"))

        cls.prefix = cls.directory / "prefix"
        cls.game = cls.directory / "game"
        options = (f"-DWILDFIRE_SOURCE={SOURCE}", f"-DCMAKE_PROGRAM_PATH={cls.blocked}")
        cls.build_game(cls.game, *options)
        run("cmake", "--install", cls.game, "--prefix", cls.prefix)

    @classmethod
    def build_game(cls, build, *options):
        flags = f"-DCMAKE_CXX_FLAGS=-I{cls.blocked}"
        project = Path(__file__).parent / "without_vulkan"
        run("cmake", "-S", project, "-B", build, "-G", "Ninja", flags, *options)
        run("cmake", "--build", build)

    def assert_game_runs(self, build):
        for name in ("server_static", "server_shared"):
            lines = run(build / name).splitlines()
            self.assertEqual(lines[0], "cpu 287fdb8fc3a34413")
            features = ("the vulkan back end", "listDevices", "simulating a forest")
            self.assertEqual(
                [line.partition(" needs Vulkan")[0] for line in lines[1:4]], [*features]
            )
            self.assertRegex(lines[4], "^wfDeviceBorrow.* needs Vulkan.*WILDFIRE_WITH_VULKAN=ON")
        self.assertRegex(run(build / "first_fire_c"), BURNT)

    def test_a_source_that_needs_vulkan_does_not_compile(self):
        header = SOURCE / "include/wildfire/vulkan_interop.hpp"
        with self.assertRaisesRegex(AssertionError, "Vulkan is not installed"):
            run("c++", f"-I{self.blocked}", f"-I{SOURCE}/include", "-fsyntax-only", header)

    def test_cmake_does_not_search_for_vulkan(self):
        cache = (self.game / "CMakeCache.txt").read_text()
        self.assertNotRegex(cache, "(?i)glslc:|vulkan_(headers|include)")

    def test_an_embedded_build_simulates_and_reports_what_it_lacks(self):
        self.assert_game_runs(self.game)

    def test_an_installed_build_simulates_and_reports_what_it_lacks(self):
        self.assertEqual(list(self.prefix.glob("include/**/vulkan*")), [])
        self.build_game(self.directory / "installed", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assert_game_runs(self.directory / "installed")

    def test_the_redistributable_has_the_whole_c_api_except_the_renderer(self):
        actual = get_functions(self.prefix / "share/wildfire/redist/libwildfire.so", "--dynamic")
        functions = get_functions(BUILD / "redist/libwildfire.so", "--dynamic")
        expected = {name for name in functions if not re.search("Render|FrameSubject", name)}
        self.assertEqual(actual, expected)
