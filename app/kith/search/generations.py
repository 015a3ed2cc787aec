"""Which model made a store's vectors. Re-embedding builds a new generation of them beside the one in use."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Generation:
    number: int
    """Never used twice, so that a gateway which has fallen behind cannot mix two models' vectors."""
    model: str
    dimensions: int
    version: int = 1
    """How the model is given texts. A store keeps its own until it is re-embedded."""

    @property
    def maker(self) -> tuple[str, int, int]:
        """Vectors can be mixed if this is the same."""
        return self.model, self.dimensions, self.version


@dataclass(frozen=True, slots=True)
class Generations:
    current: Generation
    """The one that searches use. Every passage has its vector."""
    coming: Generation | None = None
    """The one that `kith reembed` is building."""
    replaced_model: str | None = None
    """The model before the current one."""
    retired: tuple[int, ...] = ()
    """Those whose vectors have yet to be removed."""
    loading: bool = False
    """Whether a gateway has lately said that it still lacks the coming model."""

    def intended(self, configured: str | None) -> str:
        """The model to move to when none is named. A setting that is merely out of date never undoes a move."""
        if self.coming:
            return self.coming.model
        return configured if configured and configured != self.replaced_model else self.current.model
