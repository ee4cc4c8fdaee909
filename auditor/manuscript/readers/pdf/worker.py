"""The process that reads a PDF. It can be stopped at a limit, and a crash of pdfium ends only it."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from functools import partial

from auditor.manuscript.readers.pdf.extraction import count_pages, pages_of, require_few_characters
from auditor.manuscript.readers.pdf.layout import LaidOutPage, laid_out
from auditor.manuscript.readers.pdf.sheet import Page
from auditor.support import limits
from auditor.support.errors import FileError

_FEWEST_PAGES = 6  # that are worth a process of their own
_MOST_PROCESSES = 4


def _all_pages(path: str) -> list[Page]:
    """Shares the pages among the cores, where a process can be forked safely."""
    count = count_pages(path)
    processes = 1
    if sys.platform == "linux":
        processes = min(len(os.sched_getaffinity(0)), count // _FEWEST_PAGES, _MOST_PROCESSES)
    if processes < 2:
        return pages_of(path, range(count))
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    own, *others = (range(first, count, processes) for first in range(processes))
    # The alarm ends a process whose parent was stopped at the limit.
    with ProcessPoolExecutor(len(others), get_context("fork"), signal.alarm, (limits.PDF_SECONDS,)) as pool:
        shares = pool.map(partial(pages_of, path), others)
        pages = pages_of(path, own) + [page for share in shares for page in share]
    require_few_characters(sum(len(page.text) for page in pages))
    return sorted(pages, key=lambda page: page.number)


def main() -> None:
    """Writes the pages of the PDF that the command line names, or the FileError, as a pickle."""
    with suppress(ImportError, ValueError, OSError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limits.PDF_MEMORY_BYTES, limits.PDF_MEMORY_BYTES))
    gc.disable()  # the words live until the end, so collecting would only cost time
    try:
        result: list[LaidOutPage] | FileError = laid_out(_all_pages(sys.argv[1]))
    except FileError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)  # freeing each word would only keep the user waiting


if __name__ == "__main__":
    main()
