"""Fits the local noticer's adapter: a low-rank update (LoRA) to flan-t5-large, for noticing and for sorting answers.

    python -m benchmarks.noticing.fit [--out FILE]

It needs PyTorch and transformers, reads nothing but data/, and takes a quarter of an hour on one core with bfloat16.
"""

import argparse
import random
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from transformers import AutoTokenizer, T5ForConditionalGeneration

from benchmarks.noticing import written
from kith.ml.loading import REVISIONS
from kith.ml.noticer import prompts
from kith.ml.noticer.t5 import ADAPTER, MODEL
from kith.ml.noticing import LineSubject, Speaker

RANK = 4
LEARNING_RATE = 2e-3
BATCH = 6
ADAPTED = re.compile(r"(encoder\.block\.(1[4-9]|2\d)\..*|.*EncDecAttention)\.([qkvo]|wi_[01]|wo)")
"""The top ten layers of the encoder, and the decoder's attention to it."""


@dataclass
class Example:
    prompt: str
    right: list[bool]
    """For each option."""


class LowRank(nn.Module):
    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.weight = frozen.weight
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))
        # T5's matrices differ in scale a hundredfold, and each update is kept in proportion to its own.
        self.scale = float(frozen.weight.float().std()) * 4

    def forward(self, states: Tensor) -> Tensor:
        update = states @ self.down.T.bfloat16() @ (self.up.T * self.scale).bfloat16()
        return states @ self.weight.T + update


def examples() -> Iterator[Example]:
    for business in written.businesses():
        for call in business.calls:
            for position, turn in enumerate(call):
                caller = turn.speaker == Speaker.CONTACT
                if not (caller or turn.lines or (not turn.text.endswith("?") and random.random() < 0.2)):
                    continue
                lines = [line for line in business.lines if caller or line.about == LineSubject.BUSINESS]
                # The noticer asks again without each line that it has taken, and some agents have few lines.
                taken = random.sample(sorted(turn.lines), random.randint(0, len(turn.lines)) * (random.random() < 0.55))
                few = random.random() < 0.3
                lines = [
                    e
                    for e in lines
                    if e.line_id not in taken and (not few or e.line_id in turn.lines or random.random() < 0.25)
                ]
                random.shuffle(lines)
                before, right = call[position - 1].text if position else "", [e.line_id in turn.lines for e in lines]
                if lines:
                    prompt = prompts.which_line(turn.speaker, turn.text, before, [line.text for line in lines])
                    yield Example(prompt, [*right, not any(right)])
    for question in written.questions("answers.txt"):
        for note, answer in question.notes.items():
            answers = random.sample(question.answers, len(question.answers))
            right = [each == answer for each in [*answers, written.OTHER]]
            yield Example(prompts.which_answer(note, question.text, answers), right)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ADAPTER)
    options = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISIONS[MODEL])
    model = T5ForConditionalGeneration.from_pretrained(MODEL, revision=REVISIONS[MODEL]).bfloat16()
    model.requires_grad_(False).eval()
    head = model.lm_head.weight[[tokenizer.encode(letter)[0] for letter in prompts.LETTERS]].float()
    layers = {name: LowRank(old) for name, old in model.named_modules() if ADAPTED.fullmatch(name)}
    for name, layer in layers.items():
        model.set_submodule(name, layer)
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(trained, LEARNING_RATE)
    every = sorted(examples(), key=lambda example: len(tokenizer.encode(example.prompt)))  # Which spares padding.
    steps, losses = [every[start : start + BATCH] for start in range(0, len(every), BATCH)], []
    random.shuffle(steps)
    for step, batch in enumerate(steps, 1):
        done = step / len(steps)
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(done / 0.04, 1.02 - done)
        asked = tokenizer([example.prompt for example in batch], padding=True, return_tensors="pt")
        states = model.decoder(
            input_ids=torch.zeros(len(batch), 1, dtype=torch.long),
            encoder_hidden_states=model.encoder(**asked).last_hidden_state,
            encoder_attention_mask=asked.attention_mask,
            use_cache=False,
        ).last_hidden_state
        chances = [
            logits[: len(example.right)].log_softmax(0)[torch.tensor(example.right)].logsumexp(0)
            for example, logits in zip(batch, states[:, 0].float() @ head.T, strict=True)
        ]
        (loss := -torch.stack(chances).mean()).backward()
        nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % 20 == 0 or done == 1:
            print(f"{done:.0%}: loss {mean(losses[-20:]):.2f}, {time.process_time():.0f} s", flush=True)
            factors = {f"{name}.weight.down": layer.down for name, layer in layers.items()}
            factors |= {f"{name}.weight.up": layer.up * layer.scale for name, layer in layers.items()}
            save_file({name: factor.detach().half() for name, factor in factors.items()}, options.out)


if __name__ == "__main__":
    main()
