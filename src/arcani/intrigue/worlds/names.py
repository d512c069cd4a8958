"""Names that fit late antiquity. The peoples and cities are real; the lesser places are coined."""

from collections.abc import Container, Iterator, Sequence
from itertools import count

from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.theme import WORDS, Theme
from arcani.names import fold


def _listed(names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in names.split(","))


PEOPLES = _listed(
    """Franks, Huns, Visigoths, Vandals, Saxons, Ostrogoths, Burgundians, Lombards, Alamanni,
    Suebi, Alans, Gepids, Angles, Jutes, Picts, Britons, Frisians, Thuringians, Heruli, Rugii,
    Sciri, Bavarians, Avars, Bulgars, Sarmatians, Marcomanni, Quadi, Scoti, Danes, Geats, Swedes,
    Vascones, Mauri, Isaurians, Antes, Sclaveni, Veneti, Taifals, Carpi, Bastarnae, Iazyges,
    Roxolani, Chatti, Chamavi, Bructeri, Batavi, Warini, Juthungi, Sabirs, Onogurs, Utigurs,
    Kutrigurs, Akatziri, Lazi, Armenians, Ghassanids, Lakhmids, Blemmyes, Nobatae, Garamantes,
    Cantabri, Astures, Armoricans, Aesti"""
)

CITIES = _listed(
    """Ravenna, Mediolanum, Aquileia, Treveri, Lugdunum, Arelate, Tolosa, Burdigala, Narbo,
    Massilia, Lutetia, Colonia, Mogontiacum, Argentorate, Vindobona, Carnuntum, Aquincum, Sirmium,
    Singidunum, Naissus, Serdica, Salona, Thessalonica, Adrianople, Nicomedia, Nicaea, Ephesus,
    Ancyra, Antioch, Edessa, Palmyra, Caesarea, Alexandria, Cyrene, Leptis, Carthage, Hippo, Cirta,
    Tingis, Gades, Hispalis, Corduba, Emerita, Toletum, Tarraco, Barcino, Bracara, Londinium,
    Eboracum, Verona, Ticinum, Neapolis, Capua, Syracuse, Tarentum, Ariminum, Genava, Vesontio,
    Turones, Aureliani, Remi, Poetovio, Savaria, Corinth, Trapezus, Tomis, Viminacium, Siscia"""
)

_STEMS = _listed(
    """Novio, Lugu, Cambo, Eburo, Vindo, Maro, Seno, Uxello, Rigo, Catu, Bibro, Divo, Argento,
    Verno, Cassino, Nemeto, Brivo, Mello, Tarvo, Gabro, Litano, Salo, Alauno, Condo, Matu, Carro,
    Epo, Branno, Isarno, Virido, Maglo, Bello, Cuno, Dubro, Segeto, Moro, Lindo, Tasgo, Sego"""
)
_TOWN_ENDINGS = ("dunum", "durum", "magus", "briga", "lanum", "bona", "castra")
_VILLAGE_ENDINGS = ("ritum", "vicus", "ialum", "cetum", "nantum", "ratis", "venna", "dava")
TOWNS = tuple(
    stem + ending for stem in _STEMS for ending in _TOWN_ENDINGS if stem + ending not in CITIES
)
VILLAGES = tuple(stem + ending for stem in _STEMS for ending in _VILLAGE_ENDINGS)

LEGIONS = tuple(
    f"{badge} {body}"
    for badge in _listed("Iron, Wolf, Raven, Boar, Eagle, Dragon, Bear, Stag, Oak, Storm")
    for body in ("Host", "Spears", "Shields", "Riders")
)

PRIESTESSES = _listed(
    """Veleda, Ganna, Albruna, Waluburg, Gambara, Basina, Sunilda, Ildico, Fredegund, Brunhild,
    Amalafrida, Matasuntha, Rosamund, Gisela, Audofleda, Ingund, Erelieva, Theodelinda"""
)


def of_places(kind: PlaceKind, theme: Theme) -> Sequence[str]:
    own = {PlaceKind.CITY: CITIES, PlaceKind.TOWN: TOWNS, PlaceKind.VILLAGE: VILLAGES}
    return theme.names_of(WORDS[kind][1], own[kind])


def unused(names: Sequence[str], taken: Container[str]) -> Iterator[str]:
    """The names whose folded form is not `taken`, and then the same again with a number."""
    numbered = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in names)
    return (name for name in numbered if fold(name) not in taken)
