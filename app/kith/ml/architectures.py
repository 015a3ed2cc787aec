"""Puts published weights in their places in CTranslate2's layers. Its own converter needs PyTorch for that."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec

Config = Mapping[str, Any]
Weights = dict[str, Any]

_ACTIVATIONS = {
    "relu": common_spec.Activation.RELU,
    "gelu": common_spec.Activation.GELU,
    "gated-gelu": common_spec.Activation.GELUTanh,
}


def t5(config: Config, weights: Weights, tokens: Sequence[str]) -> Any:
    """T5 from version 1.1 on, such as flan-t5 of any size."""
    spec = transformer_spec.TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        activation=_ACTIVATIONS[config["feed_forward_proj"]],
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights["shared.weight"]
    _fill(weights, "", lm_head=spec.decoder.projection)
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = False
        _fill(weights, f"{side}.", final_layer_norm=stack.layer_norm)
        for n, layer in enumerate(stack.layer):
            own, ffn, at = layer.self_attention, layer.ffn, f"{side}.block.{n}.layer."
            own.queries_scale = 1.0
            own.relative_attention_max_distance = np.int32(config.get("relative_attention_max_distance", 128))
            own.relative_attention_bias = weights[
                f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
            ]
            _fill(weights, f"{at}0.SelfAttention.", q__k__v=own.linear[0], o=own.linear[1])
            parts = [own, ffn]
            if side == "decoder":
                parts.insert(1, cross := layer.attention)
                cross.queries_scale = 1.0
                _fill(weights, f"{at}1.EncDecAttention.", q=cross.linear[0], k__v=cross.linear[1], o=cross.linear[2])
            last = f"{at}{len(parts) - 1}.DenseReluDense."
            _fill(weights, last, wi_0=ffn.linear_0, wi_1=ffn.linear_0_noact, wo=ffn.linear_1)
            for place, part in enumerate(parts):
                _fill(weights, f"{at}{place}.", layer_norm=part.layer_norm)
    spec.config.bos_token = spec.config.decoder_start_token = tokens[config["decoder_start_token_id"]]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    return spec


def bert(config: Config, weights: Weights, tokens: Sequence[str]) -> Any:
    """BERT and MiniLM up to their pooler. A classifier on top is left to the caller."""
    weights = {name.removeprefix("bert."): weight for name, weight in weights.items()}
    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=_ACTIVATIONS[config["hidden_act"]],
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    spec = transformer_spec.TransformerEncoderModelSpec(encoder, pooling_layer=True)
    encoder.scale_embeddings = False
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"]
    _fill(weights, "embeddings.", word_embeddings=encoder.embeddings[0], token_type_embeddings=encoder.embeddings[1])
    _fill(weights, "embeddings.", LayerNorm=encoder.layernorm_embedding)
    _fill(weights, "pooler.", dense=spec.pooler_dense)
    for n, layer in enumerate(encoder.layer):
        own, ffn, at = layer.self_attention, layer.ffn, f"encoder.layer.{n}."
        _fill(weights, f"{at}attention.self.", query__key__value=own.linear[0])
        _fill(weights, f"{at}attention.output.", dense=own.linear[1], LayerNorm=own.layer_norm)
        _fill(weights, f"{at}intermediate.", dense=ffn.linear_0)
        _fill(weights, f"{at}output.", dense=ffn.linear_1, LayerNorm=ffn.layer_norm)
    spec.config.unk_token, spec.config.layer_norm_epsilon = "[UNK]", config["layer_norm_eps"]
    spec.register_vocabulary(tokens)
    return spec


BY_MODEL_TYPE = {"t5": t5, "bert": bert}


def _fill(weights: Weights, prefix: str, **layers: Any) -> None:
    """Moves to each layer the weights of the module that it is passed as. `q__k__v` stacks those three."""
    for names, layer in layers.items():
        for kind, of_norm in (("weight", "gamma"), ("bias", "beta")):
            if parts := [
                weights.pop(key) for name in names.split("__") if (key := f"{prefix}{name}.{kind}") in weights
            ]:
                setattr(layer, of_norm if hasattr(layer, of_norm) else kind, np.concatenate(parts))
