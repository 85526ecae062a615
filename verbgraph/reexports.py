"""The public names that `kg` defines. `__init__.pyi` may only import from this package."""

from kg.aspect.settings import AspectSettings as AspectSettings
from kg.errors import CheckError as CheckError
from kg.errors import InputError as InputError
from kg.errors import LimitError as LimitError
from kg.errors import MediaTypeError as MediaTypeError
from kg.errors import NotFoundError as NotFoundError
from kg.errors import ServerError as ServerError
from kg.errors import VerbgraphError as VerbgraphError
from kg.progress import Reporter as Reporter
