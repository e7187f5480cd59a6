from .disassembly.separable import SeparableSearch as SeparableSearch
from .exports import as_exact_cover as as_exact_cover
from .exports import export as export
from .family import FAMILY as FAMILY
from .search import open_assembler as open_assembler
from .typos import likely_typo as likely_typo
from .view import open_view as open_view
