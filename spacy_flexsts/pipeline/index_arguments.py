"""Check the texts, ids, metadata, labels and filters that users give an index."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any

import numpy as np

from ..index.collection import Id, Label, Record
from .checks import checked_texts, one_for_each

Where = Mapping[str, Any] | Callable[[Any], bool]


def checked_records(
    texts: Any, ids: Any, metadata: Any, labels: Any, next_id: int, taken: Container[Any]
) -> list[Record]:
    strings = [getattr(text, "text", text) for text in checked_texts(texts, "texts")]
    count = len(strings)
    keys = list(range(next_id, next_id + count)) if ids is None else checked_ids(ids)
    details = [None] * count if metadata is None else _one_for_each_text(metadata)
    given = [None] * count if labels is None else one_for_each(labels, "labels", "labels")
    names = list(map(checked_label, given))
    if not count == len(keys) == len(details) == len(names):
        raise ValueError(
            f"There are {count} texts. Give as many ids, metadata and labels, or none."
        )
    seen = set()
    for key in keys:
        if not isinstance(key, str | int) or key in taken or key in seen:
            raise ValueError(
                f"The id {key!r} is taken, or is no string or integer. Give each text its own. "
                "For several phrasings of one entry, use labels."
            )
        seen.add(key)
    return list(map(Record, keys, strings, details, names))


def checked_ids(ids: Any) -> list[Id]:
    """A dict gives its keys."""
    keys = list(map(plain, ids if isinstance(ids, Mapping) else one_for_each(ids, "ids", "ids")))
    if any(isinstance(key, bool) for key in keys):
        raise TypeError(
            "True and False are no ids. In place of a mask, pass the ids that it selects, such as "
            'frame.index[mask] or frame["id"][mask].'
        )
    return keys


def plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def checked_label(label: Any) -> Label:
    """pandas writes a missing label as NaN or NA, and then makes floats of whole numbers."""
    label = plain(label)
    if label is None or str(label) == "<NA>" or label != label:
        return None
    if isinstance(label, float) and label.is_integer():
        return int(label)
    if not isinstance(label, str | int):
        raise TypeError(f"A label must be a string, an integer or None, not {label!r:.40}.")
    return label


def _one_for_each_text(metadata: Any) -> list[Any]:
    """Iterating over a DataFrame or a dict would give its keys, and not a value for each text."""
    if hasattr(metadata, "to_dicts"):  # Polars
        return list(metadata.to_dicts())
    if hasattr(metadata, "columns") and hasattr(metadata, "to_dict"):  # pandas
        return list(metadata.to_dict("records"))
    if isinstance(metadata, str | Mapping) or hasattr(metadata, "columns"):
        raise TypeError(
            f"metadata must have one value for each text, so it cannot be a "
            f"{type(metadata).__name__}. Pass a list, or a pandas DataFrame."
        )
    return list(metadata)


def filter_of(where: Where, all_metadata: Iterable[Any]) -> Callable[[Any], bool]:
    """A mapping asks for each of its values; a list, set or array for any one of its own."""
    if callable(where):
        return where
    if not isinstance(where, Mapping):
        raise TypeError('where must be a dict such as {"area": "billing"}, or a function.')
    mappings = [each for each in all_metadata if isinstance(each, Mapping)]
    for key in where:
        if not any(key in each for each in mappings):
            raise KeyError(f"No text's metadata has the key {key!r}. Check where.")
    choices = {key: _alternatives(wanted) for key, wanted in where.items()}
    return lambda metadata: all(
        isinstance(metadata, Mapping) and key in metadata and metadata[key] in allowed
        for key, allowed in choices.items()
    )


def _alternatives(wanted: Any) -> list[Any]:
    is_several = isinstance(wanted, Iterable) and not isinstance(wanted, str | bytes | Mapping)
    return list(wanted) if is_several else [wanted]
