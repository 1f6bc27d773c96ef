"""Check a competence study's findings and effects on other real data, through `stress`. Prints Markdown.

Finished runs in the output folder are used again.

    python scripts/score_findings.py STUDY REAL_FOLDER [-o FOLDER]
"""

import argparse

import numpy as np
import timing

import wekagen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("study")
    parser.add_argument("real")
    parser.add_argument("-o", "--output", default="wekagen-score-findings")
    options = parser.parse_args()
    study = wekagen.open_study(options.study)
    ours = {
        (row["treatment"], row["classifier"]): row["effect"]
        for row in study.effects
        if row["data"] == "generated"
    }
    panel = list(dict.fromkeys(classifier for _, classifier in ours))
    stressed = wekagen.stress(options.real, panel, levels=1, output=options.output)
    real = {(row["treatment"], row["classifier"]): row["effect"] for row in stressed if row["data"] == "real"}
    rows = []
    for finding in study.findings:
        treatment = finding["treatment"]
        there = real[treatment, finding["classifier"]] - real[treatment, finding["rival"]]
        row = {key: finding[key] for key in ("treatment", "rival", "difference", "status")}
        rows.append(row | {"on these files": there, "keeps its sign": there * finding["difference"] > 0})
    timing.print_table(rows)
    pairs = np.array([(effect, real[key]) for key, effect in ours.items()])
    print(f"{sum(row['keeps its sign'] for row in rows)} of {len(rows)} findings keep their sign.")
    print(f"The {len(pairs)} effects correlate at {np.corrcoef(pairs.T)[0, 1]:.3f}", end=", ")
    print(f"and differ by {np.abs(pairs[:, 0] - pairs[:, 1]).mean():.3f} on average.")


if __name__ == "__main__":
    main()
