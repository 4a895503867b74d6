# Handlers have their own levels and formats, and messages rise to those of the loggers above.
import logging
import sys

log = logging.getLogger("job.read")
log.setLevel(logging.DEBUG)
handler = logging.StreamHandler(sys.stdout)
handler.setLevel("INFO")
handler.setFormatter(logging.Formatter("%(name)s [%(levelname)s] %(message)s"))
logging.getLogger("job").addHandler(handler)
log.debug("too small for the handler")
log.info("%d lines", 4)
logging.basicConfig(stream=sys.stdout)
log.debug("only the root's handler")
log.error("both")
