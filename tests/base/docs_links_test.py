"""Checks that every relative link in the docs, and every page that a source names, exists."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
CODE_BLOCK = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
RELATIVE_LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
PAGE_PATH = re.compile(rb"docs/[a-z-]+\.md")
SOURCE_DIRECTORIES = ("apps", "bench", "cmake", "include", "scripts", "src", "tests")


def read_prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def list_anchors(page: Path) -> list[str]:
    """Returns the anchor that GitHub generates for each heading of `page`."""
    headings = HEADING.findall(read_prose(page))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def find_broken_links() -> Iterator[str]:
    for page in sorted([*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")]):
        for path, anchor in RELATIVE_LINK.findall(read_prose(page)):
            target = page.parent / path if path else page
            if not target.exists():
                yield f"{page}: {path} does not exist"
            elif anchor and anchor not in list_anchors(target):
                yield f"{page}: {target.name} has no heading #{anchor}"


def find_missing_pages() -> Iterator[str]:
    for directory in SOURCE_DIRECTORIES:
        for source in filter(Path.is_file, sorted((SOURCE / directory).rglob("*"))):
            for path in map(bytes.decode, PAGE_PATH.findall(source.read_bytes())):
                if not (SOURCE / path).exists():
                    yield f"{source}: {path} does not exist"


def main() -> int:
    errors = [*find_broken_links(), *find_missing_pages()]
    for error in errors:
        print(error, file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
