"""Fits the tagger of names and the judge of pairs to what examples.ts wrote, and saves them as ONNX.

Usage: fit.py EXAMPLES_FOLDER WEIGHTS_FOLDER names|pairs
"""

import json
import random
import sys

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

WIDTH = 384
SORTS = 7
JUDGES = 2
EPOCHS = 24
folder, out, wanted = sys.argv[1:]
with open(f"{folder}/examples.json") as file:
    data = json.load(file)
torch.set_num_threads(1)
torch.set_flush_denormal(True)


class Projection(nn.Module):
    """Narrows the encoder's vectors. In training it drops numbers and whole words, or it would learn them by heart."""

    def __init__(self, width):
        super().__init__()
        self.linear = nn.Linear(WIDTH, width)

    def forward(self, vectors):
        if self.training:
            vectors = vectors * (torch.rand(vectors.shape) > 0.25) / 0.75
            vectors = vectors * (torch.rand(*vectors.shape[:2], 1) > 0.04)
        return self.linear(vectors)


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.project = Projection(96)
        self.hints = nn.Linear(len(data["names"][0]["hints"][0]), 96)
        self.lstm = nn.LSTM(96, 48, batch_first=True, bidirectional=True)
        self.out = nn.Linear(192, data["tagCount"])

    def forward(self, vectors, hints):
        words = torch.tanh(self.project(vectors) + 2 * self.hints(hints))
        return self.out(F.dropout(torch.cat([words, self.lstm(words)[0]], -1), 0.2, self.training))

    def loss(self, batch):
        hints = padded(batch, "hints").float()
        # Most technologies are on no list, so the list's hints are often withheld.
        hints[:, :, 7:11] *= torch.rand(len(batch), 1, 1) > 0.3
        logits = self(padded(batch, "vectors"), hints)
        return F.cross_entropy(logits.flatten(0, 1), padded(batch, "tags", -100).flatten())


class Judge(nn.Module):
    """Reads the text once for each pair, with the two names marked."""

    def __init__(self):
        super().__init__()
        self.project = Projection(64)
        self.marks = nn.Embedding(3 * (SORTS + 1), 64)
        self.sides = nn.Linear(4, 64)
        self.roles = nn.Embedding(3, 64)
        self.lstm = nn.LSTM(64, 64, batch_first=True, bidirectional=True)
        self.out = nn.Sequential(nn.Dropout(0.3), nn.Linear(512, data["verdictCount"]))
        nn.init.normal_(self.marks.weight, std=0.3)
        nn.init.normal_(self.roles.weight, std=0.7)

    def forward(self, vectors, sorts, roles, texts=None):
        words = self.project(vectors)
        if texts is not None:
            words, sorts = words[texts], sorts[texts]
        known = roles.clamp(min=0) if self.training else roles
        first, second = (roles == 1).float(), (roles == 2).float()
        # Whether each name is still to come, and whether it has come.
        seen = [each.cumsum(1) for each in (first, second)]
        sides = torch.stack([each.clamp(max=1) for each in seen] + [(each[:, -1:] - each).clamp(max=1) for each in seen], -1)
        between = sides[..., 0] * sides[..., 3] * (roles == 0).float()
        marked = words + self.roles(known) + self.marks(3 * sorts + known) + self.sides(sides)
        states = self.lstm(marked)[0] + 1
        masks = [roles >= 0, first, second, between]
        return self.out(torch.cat([(states * mask.unsqueeze(-1).float()).max(1)[0] - 1 for mask in masks], -1))

    def loss(self, batch):
        sorts = padded(batch, "sorts")
        # The tagger errs, most of all between parts, technologies and concepts.
        chance = torch.rand(sorts.shape)
        sorts = torch.where((sorts > 0) & (sorts < 4) & (chance < 0.15), torch.randint(1, 4, sorts.shape), sorts)
        sorts = torch.where((sorts > 0) & (chance > 0.97), torch.randint(1, SORTS + 1, sorts.shape), sorts)
        roles = pad_sequence([row for each in batch for row in each["roles"]], True, -1)
        texts = torch.tensor([at for at, each in enumerate(batch) for _ in each["pairs"]])
        logits = self(padded(batch, "vectors"), sorts, roles, texts)
        verdicts = torch.cat([each["verdicts"] for each in batch])
        return F.cross_entropy(logits, verdicts, label_smoothing=0.02, reduction="sum") / (4 * len(batch))


class Mean(nn.Module):
    """Classifiers that began from different seeds seldom make the same confident mistake."""

    def __init__(self, members):
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *inputs):
        return sum(member(*inputs).softmax(-1) for member in self.members) / len(self.members)


def padded(batch, key, value=0):
    return pad_sequence([each[key] for each in batch], True, value)


def loaded(examples):
    for each in examples:
        vectors = np.fromfile(f"{folder}/{each.pop('file')}", np.float32).reshape(-1, WIDTH)
        each.update({key: torch.tensor(value) for key, value in each.items()}, vectors=torch.from_numpy(vectors))
        if "slots" in each:
            each["roles"] = (each["slots"] == each["pairs"][:, :1]) + 2 * (each["slots"] == each["pairs"][:, 1:])
    return examples


def fit(kind, examples, seed, epochs, size):
    random.seed(seed)
    torch.manual_seed(seed)
    model = kind()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    steps = epochs * -(-len(examples) // size)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, total_steps=steps, pct_start=0.15)
    for _ in range(epochs):
        # Texts of about one length go together, since padding costs as much as words.
        ordered = sorted(examples, key=lambda each: len(each["vectors"]) + 4 * random.random())
        batches = [ordered[at : at + size] for at in range(0, len(ordered), size)]
        random.shuffle(batches)
        for batch in batches:
            optimizer.zero_grad()
            model.loss(batch).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimizer.step()
            schedule.step()
    return model.eval()


def save(model, name, inputs, axes):
    """Stores each large tensor as bytes with a scale, which the runtime turns back into floats."""
    path = f"{out}/{name}.onnx"
    options = {"input_names": list(axes), "output_names": ["chances"], "dynamic_axes": axes}
    torch.onnx.export(model.eval(), inputs, path, opset_version=14, dynamo=False, **options)
    saved = onnx.load(path)
    graph = saved.graph
    for tensor in list(graph.initializer):
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.size < 2000:
            continue
        scale = np.float32(np.abs(values).max() / 127)
        tensor.CopyFrom(numpy_helper.from_array(np.round(values / scale).astype(np.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(np.array(scale), f"{name}.scale"))
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.floats", f"{name}.scale"], [name]))
        graph.node.insert(0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.floats"], to=onnx.TensorProto.FLOAT))
    onnx.save(saved, path)


def inputs_of(example):
    return example["vectors"][None], example["sorts"][None], example["roles"]


WORDS = {1: "words"}
if wanted == "names":
    names = loaded(data["names"])
    tagger = Mean([fit(Tagger, names, 0, 8, 32)])
    save(tagger, "names", (names[0]["vectors"][None], names[0]["hints"][None].float()), {"vectors": WORDS, "hints": WORDS})
else:
    pairs, held_out = loaded(data["pairs"]), loaded(data["heldOut"])
    judge = Mean([fit(Judge, pairs, seed, EPOCHS, 12) for seed in range(JUDGES)])
    with torch.no_grad():
        chance, verdict = torch.cat([judge(*inputs_of(each)) for each in held_out])[:, 1:].max(1)
    gold = torch.cat([each["verdicts"] for each in held_out])
    for bar in (0.3, 0.5, 0.7, 0.9):
        right, found, stated = ((verdict + 1 == gold) & (chance >= bar)).sum(), (chance >= bar).sum(), (gold > 0).sum()
        print(f"given the names, from {bar}: precision {right / found:.2f}, recall {right / stated:.2f}, F1 {2 * right / (found + stated):.3f}")
    single = next(each for each in pairs if len(each["pairs"]) == 1)
    save(judge, "pairs", inputs_of(single), {"vectors": WORDS, "sorts": WORDS, "roles": {0: "pairs", 1: "words"}})
