from .app import main as main
from .call import perform as perform
