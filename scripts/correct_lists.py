"""Brings the shipped lists into line with the labelled files, in seconds. See docs/words.md."""

import argparse
import sys
from typing import NamedTuple

from referee.languages import LANGUAGES
from referee.word_lists import word_list
from scripts.lists import record
from scripts.lists.corrections import Corrector, Draft
from scripts.lists.labels import Labels
from scripts.lists.record import Change
from scripts.lists.sources import ROOT, LabelError, write


class Plan(NamedTuple):
    """How one language's lists differ from the last whole build's, and how they should."""

    code: str
    earlier: set[Change]
    wanted: set[Change]

    def edits(self) -> set[Change]:
        """What the shipped lists still lack."""
        undone = (old._replace(is_added=not old.is_added) for old in self.earlier - self.wanted)
        return {
            change
            for change in (*undone, *self.wanted)
            if (change.entry in word_list(change.name)) != change.is_added
        }

    def carry_out(self) -> None:
        edits = sorted(self.edits())
        # If this is interrupted, the next run has to know every entry that may have been changed.
        record.write_changes(self.code, self.earlier | self.wanted)
        for name in sorted({edit.name for edit in edits}):
            entries = set(word_list(name).starting(""))
            for edit in (edit for edit in edits if edit.name == name):
                (entries.add if edit.is_added else entries.remove)(edit.entry)
                print(edit)
            write(name, entries)
        record.write_changes(self.code, self.wanted)


def check_lists(code: str, built: record.Record, draft: Draft) -> None:
    """Each list has to be the last whole build's, but for the corrections that are on record."""
    present = record.lists_in_data(code)

    def is_intact(name: str) -> bool:
        if name not in present or name not in built.lists:
            return False
        of_file, of_entries = built.lists[name]
        if record.file_checksum(name) == of_file:
            return True
        try:
            return record.entries_checksum(draft.built(name)) == of_entries
        except RuntimeError:  # The file is no list at all.
            return False

    if wrong := [name for name in sorted(present | built.lists.keys()) if not is_intact(name)]:
        raise LabelError(
            f"referee/data/{wrong[0]}.marisa does not agree with scripts/built. Restore both"
            f" folders from one commit and run `make correct`, or run `make lists ONLY={code}`."
        )


def plan_for(code: str) -> Plan:
    rebuild = f"Run `make lists ONLY={code}`."
    if not (built := record.read_record(code)):
        raise LabelError(f"scripts/built/{code}-build.marisa is missing. {rebuild}")
    if changed := record.other_checksums(code).items() ^ built.files.items():
        raise LabelError(f"{min(changed)[0]} has changed, which takes a whole build. {rebuild}")
    labels, earlier = Labels(code), record.read_changes(code)
    if any(change.name not in built.lists for change in earlier):
        path = record.changes_path(code).relative_to(ROOT)
        raise LabelError(f"{path} has a line that names no list. Restore it and the lists.")
    draft = Draft(earlier)
    check_lists(code, built, draft)
    corrector = Corrector(labels, built, draft)
    if not (faults := labels.faults(built.labels)):
        corrector.apply()
        faults = corrector.faults()
    if faults:
        raise LabelError("\n".join(faults))
    return Plan(code, earlier, draft.changes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="code", help="only these languages")
    parser.add_argument("--check", action="store_true", help="only say whether they are in line")
    arguments = parser.parse_args()
    if unknown := set(arguments.codes) - LANGUAGES.keys():
        parser.error(f"{min(unknown)} is not one of {' '.join(LANGUAGES)}")
    plans, faults = [], []
    for code in arguments.codes or LANGUAGES:
        try:
            plans.append(plan_for(code))
        except LabelError as error:
            faults.append(str(error))
    if faults:
        sys.exit("\n".join(dict.fromkeys(faults)))
    due = [plan for plan in plans if plan.edits() or plan.earlier != plan.wanted]
    if not due:
        print("The lists agree with the labelled files.")
    elif arguments.check:
        edits = (edit for plan in due for edit in plan.edits() or plan.earlier ^ plan.wanted)
        advice = "The lists are behind the labelled files. Run `make correct`, and commit these:"
        sys.exit("\n".join([advice, *map(str, sorted(edits))]))
    else:
        for plan in due:
            plan.carry_out()


if __name__ == "__main__":
    main()
