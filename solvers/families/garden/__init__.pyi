from .deduction.explain import explain as explain
from .deduction.next_step import reasons_for as reasons_for
from .family import FAMILY as FAMILY
from .search import open_search as open_search
