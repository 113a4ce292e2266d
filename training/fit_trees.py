"""Fits boosted trees with LightGBM, and prints them in the encoding of src/analysis/scoring/tree-model.ts.

Usage: fit_trees.py EXAMPLES_FILE FEATURE_NAMES TREE_COUNT LEAF_COUNT NOISE_RATIO PARAMETERS_JSON
EXAMPLES_FILE holds float32 rows: label, weight, then the features.
"""

import base64
import json
import struct
import sys

import lightgbm
import numpy

LEAF_FLAG = 0x8000
LEAF_ZERO = 0x4000
LEAF_UNITS_PER_LOG_ODDS = 2048
# Inference treats NaN as larger than any threshold.
MISSING = 20000
MAX_VALUE = 10000
MIN_FLOAT16 = 6e-8


def encode_node(node):
    if "leaf_value" in node:
        units = round(node["leaf_value"] * LEAF_UNITS_PER_LOG_ODDS)
        return struct.pack(">H", LEAF_FLAG + LEAF_ZERO + max(-LEAF_ZERO, min(LEAF_ZERO - 1, units)))
    threshold = node["threshold"]
    head = struct.pack(">Be", node["split_feature"], min(threshold, -MIN_FLOAT16) if threshold < 0 else threshold)
    return head + encode_node(node["left_child"]) + encode_node(node["right_child"])


path, names = sys.argv[1], sys.argv[2].split(",")
tree_count, leaf_count, noise_ratio = int(sys.argv[3]), int(sys.argv[4]), float(sys.argv[5])
rows = numpy.fromfile(path, dtype=numpy.float32).reshape(-1, len(names) + 2)
features = numpy.nan_to_num(rows[:, 2:], nan=MISSING, posinf=MISSING, neginf=-MAX_VALUE).clip(-MAX_VALUE, MISSING)
# Generated pages are more regular than real ones. Noise keeps the trees from leaning on any one feature.
random = numpy.random.default_rng(1)
for column in features.T:
    is_replaced = random.random(len(column)) < noise_ratio
    column[is_replaced] = random.choice(column, is_replaced.sum())
parameters = {
    "objective": "binary",
    "boost_from_average": False,
    "learning_rate": 0.22,
    "max_delta_step": 3,
    "num_leaves": leaf_count,
    "min_data_in_leaf": 20,
    "min_sum_hessian_in_leaf": 1,
    "lambda_l2": 10,
    "feature_fraction_bynode": 0.5,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 1,
    "verbose": -1,
    **json.loads(sys.argv[6]),
}
rates = parameters.pop("initial_learning_rates", [])
schedule = lightgbm.reset_parameter(learning_rate=rates + [parameters["learning_rate"]] * (tree_count - len(rates)))
examples = lightgbm.Dataset(features, rows[:, 0].copy(), weight=rows[:, 1].copy())
model = lightgbm.train(parameters, examples, tree_count, callbacks=[schedule])
encoded = b"".join(encode_node(tree["tree_structure"]) for tree in model.dump_model()["tree_info"])
print(json.dumps({"encoded": base64.b64encode(encoded).decode(), "gains": model.feature_importance("gain").tolist()}))
