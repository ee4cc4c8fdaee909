"""Bounds on input, set well above real use, so that a stranger's project cannot exhaust the machine."""

MIB = 2**20

ARTIFACT_BYTES = 1_024 * MIB  # of a file that is read whole: on disk, and again once unpacked
STREAMED_BYTES = 65_536 * MIB  # of one that is read a block or a column at a time
ROWS = 500_000_000  # of such a table
LINE_BYTES = 64 * MIB  # one line or cell of it
WHOLE_TEXT_BYTES = 8 * MIB  # a larger CSV or JSON Lines file is read in blocks
COLUMN_MEMORY_BYTES = 96 * MIB  # past this, the columns of large tables wait in a temporary file
QUERY_SECONDS = 10.0  # for a table or view of SQLite, and again for each 10 MiB of the file
YAML_BYTES = 64 * MIB
MANUSCRIPT_BYTES = 16 * MIB  # with every \input and macro expanded
SCRIPT_BYTES = 64 * MIB  # that are searched for imports; a notebook holds its figures too
INCLUDE_BYTES = 1_024  # the least that an included file counts as, so that their number is bounded too
DOCUMENT_BYTES = 256 * MIB  # a notebook, Word file or PDF, with its pictures
WORD_PART_BYTES = 64 * MIB  # the XML of its text, unpacked
PDF_PAGES = 3_000
PDF_CHARACTERS = 8_000_000
PDF_SECONDS = 120
PDF_MEMORY_BYTES = 4_096 * MIB
METADATA_VALUES = 100_000  # in the YAML at the head of a Markdown file
CELL_SPAN = 200  # the rows or columns that one cell of a manuscript's table spans
FIGURE_BYTES = 16 * MIB
FIGURE_SECONDS = 120  # to draw all the figures of one page
CELLS = 50_000_000  # in a workbook or an R, Stata or SPSS file, whose size on disk says little
NESTING = 100
LATEX_GROUPS = 255  # open at once, as in TeX
LATEX_STEPS = 500_000  # tokens that macros may produce, and for each character of the files:
LATEX_STEPS_PER_CHARACTER = 20
TABLE_COLUMNS = 1_000  # in a manuscript
YAML_ALIASED_NODES = 2_000_000
LINKED_FOLDERS = 10_000  # that one glob follows
CLAIMS = 1_000_000
EXPRESSION_CHARACTERS = 2_000
PRINTED_CHARACTERS = 200
PATTERN_REPEATS = 100_000  # the product of a pattern's {n} counts, which the regex engine unrolls
PATTERN_SECONDS = 3.0
