"""Every order by its verb. The parser, the order sheet, the web page and the bots read this."""

from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.court import Ennoble, Hire
from arcani.intrigue.orders.defence import Counter, Guard, RideAndGuard
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.raids import Sabotage, Steal
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.orders.task import Task
from arcani.intrigue.orders.train import Train
from arcani.intrigue.orders.unrest import Incite, Usurp

_KINDS: tuple[type[Order], ...] = (
    *(Assassinate, Poison, Relocate, Counter, Guard, RideAndGuard, Train, Recon, Steal, Sabotage),
    *(Incite, Usurp, March, Hire, Ennoble, Task),
)
ORDERS = {kind.verb: kind for kind in _KINDS}
