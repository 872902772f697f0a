"""Target vectors from any Hugging Face encoder, with one forward pass a sentence."""

from collections.abc import Sequence

import numpy as np
import torch
import transformers

from senseshift.arrays import Floats
from senseshift.errors import SenseshiftError
from senseshift.progress import Progress
from senseshift.scorers.hardware import choose_device, choose_precision
from senseshift.scorers.models import Model
from senseshift.scorers.passages import Passage, batches, make_passages
from senseshift.scorers.settings import Compute, Encoder
from senseshift.usage import Usage

# Leaving out upper layers changes nothing below them in these. Others normalise their last layer.
_TRUNCATABLE = {"bert", "camembert", "deberta-v2", "distilbert", "electra", "roberta", "xlm-roberta"}


class SentenceEncoder:
    """A usage's vector in each of `layers` is the mean of its target's subwords there."""

    def __init__(self, model: Model, layers: Sequence[int], settings: Encoder, compute: Compute) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.layers = list(layers)
        self.device = choose_device(compute.device)
        self.precision = choose_precision(settings.precision, self.device)
        self.budget = compute.batch_subwords or (1024 if self.device.type == "cpu" else 16384)
        try:
            config = transformers.AutoConfig.from_pretrained(model.folder, trust_remote_code=False)
            if config.model_type in _TRUNCATABLE:
                config.num_hidden_layers = max(layers)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(model.folder, trust_remote_code=False)
            network, loading = transformers.AutoModel.from_pretrained(
                model.folder,
                config=config,
                dtype=getattr(torch, self.precision),
                trust_remote_code=False,
                output_loading_info=True,
            )
        except (OSError, ValueError) as error:
            raise SenseshiftError(f"cannot load model {model.name}: {str(error).splitlines()[0]}") from error
        # transformers fills in what is missing, at random or with an empty vocabulary, and goes on.
        if missing := sorted(key for key in loading["missing_keys"] if "pooler" not in key):
            raise SenseshiftError(f"model {model.name} lacks weights, such as {missing[0]}")
        if len(self.tokenizer) <= len(self.tokenizer.all_special_ids):
            raise SenseshiftError(f"model {model.name} has no tokenizer files")
        self.network = network.to(self.device).eval()
        self.width: int = config.hidden_size
        # RoBERTa's first two positions are reserved.
        limit = min(self.tokenizer.model_max_length, getattr(config, "max_position_embeddings", 10**6) - 2)
        self.window = min(settings.window, limit - self.tokenizer.num_special_tokens_to_add())
        self.subwords = 0

    def encode(self, usages: Sequence[Usage], out: Floats | None = None) -> Floats:
        """`[usage, layer, :]` in 16 bits; NaN for a target of which the tokenizer keeps nothing."""
        if out is None:
            out = np.empty((len(usages), len(self.layers), self.width), np.float16)
        out[:] = np.nan
        passages = make_passages(usages, self.tokenizer, self.window)
        progress = Progress(sum(len(passage.ids) for passage in passages), "subwords")
        for batch in batches(passages, self.budget):
            out[[row for passage in batch for row, _ in passage.targets]] = self._forward(batch)
            progress.advance(sum(len(passage.ids) for passage in batch))
        self.subwords += progress.total
        return out

    @torch.inference_mode()
    def _forward(self, batch: list[Passage]) -> Floats:
        length = len(batch[0].ids)
        ids = np.full((len(batch), length), self.tokenizer.pad_token_id or 0)
        mask = np.zeros_like(ids)
        places, owners = [], []
        targets = 0
        for line, passage in enumerate(batch):
            ids[line, : len(passage.ids)] = passage.ids
            mask[line, : len(passage.ids)] = 1
            for _, subwords in passage.targets:
                places += [line * length + place for place in subwords]
                owners += [targets] * len(subwords)
                targets += 1
        states = self.network(
            input_ids=torch.from_numpy(ids).to(self.device),
            attention_mask=torch.from_numpy(mask).to(self.device),
            output_hidden_states=True,
        ).hidden_states
        index = torch.tensor(places, dtype=torch.long, device=self.device)
        picked = torch.stack([states[layer].flatten(0, 1)[index] for layer in self.layers], dim=1).float()
        owner = torch.tensor(owners, dtype=torch.long, device=self.device)
        sums = picked.new_zeros(targets, *picked.shape[1:]).index_add_(0, owner, picked)
        means = (sums / torch.bincount(owner, minlength=targets)[:, None, None]).half()
        if means.isinf().any() or picked.isnan().any():
            raise SenseshiftError("the model's vectors overflow 16 bits; choose another model or precision")
        return np.asarray(means.cpu().numpy())
