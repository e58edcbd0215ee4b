"""Any text as ASCII that pdflatex sets with no package, in either font encoding (OT1 or T1)."""

import re
import unicodedata
from functools import lru_cache

from soapwort.text.visible import visible


def _pairs(table: str) -> dict[str, str]:
    """Each word of the table is a character, followed by the command that sets it."""
    return {word[0]: word[1:] for word in table.split()}


_TEXT = _pairs(
    r"""
    #\# $\$ %\% &\& _\_ {\{ }\} \\textbackslash{} ^\textasciicircum{} ~\textasciitilde{}
    <\textless{} >\textgreater{} |\textbar{} "\texttt{\char34} `\`{} ␣\textvisiblespace{}
    …\dots{} –\textendash{} —\textemdash{} ‘\textquoteleft{} ’\textquoteright{}
    “\textquotedblleft{} ”\textquotedblright{} ¡\textexclamdown{} ¿\textquestiondown{}
    ß\ss{} æ\ae{} Æ\AE{} œ\oe{} Œ\OE{} ø\o{} Ø\O{} ł\l{} Ł\L{} ı\i{} §\S{} £\pounds{} €\texteuro{}
    """
)
_MATH = _pairs(
    r"""
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa
    λ\lambda μ\mu ν\nu ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega
    Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega
    →\rightarrow ←\leftarrow ↔\leftrightarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ↦\mapsto
    ↑\uparrow ↓\downarrow ⊢\vdash ⊣\dashv ⊥\bot ⊤\top ∅\emptyset ∞\infty ·\cdot ⋅\cdot •\bullet
    ∪\cup ∩\cap ∈\in ∉\notin ⊂\subset ⊆\subseteq ⊃\supset ⊇\supseteq ∖\setminus ∘\circ ∗\ast
    ≤\leq ≥\geq ≠\neq ≡\equiv ≈\approx ×\times ÷\div ±\pm −- ∣\mid ¬\neg ∧\wedge ∨\vee
    ∀\forall ∃\exists ⟨\langle ⟩\rangle 〈\langle 〉\rangle «\ll »\gg ✓\surd ✗\times
    ′{}' ″{}'' ‴{}''' °{}^\circ ⁺{}^+ ⁻{}^- ⁿ{}^n
    """
)
_MATH |= {char: f"{{}}^{digit}" for digit, char in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
_MATH |= {char: f"{{}}_{digit}" for digit, char in enumerate("₀₁₂₃₄₅₆₇₈₉")}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)
# TeX joins these pairs into one dash or quotation mark, and a run of spaces into one.
_LIGATURE = re.compile(r"([-', ])(?=\1)")


def escaped(text: str) -> str:
    commands = "".join(_command(char) or "" for char in settable(text))
    return _LIGATURE.sub(r"\1{}", commands)


def settable(text: str) -> str:
    """The text with its code point in place of each character that the standard fonts lack."""
    composed = unicodedata.normalize("NFC", visible(text))
    return "".join(char if _command(char) else f"[U+{ord(char):04X}]" for char in composed)


@lru_cache(maxsize=1024)
def _command(char: str) -> str | None:
    if char in _MATH:
        return f"${_MATH[char]}$"
    if char in _TEXT or char.isascii():
        return _TEXT.get(char, char)
    match list(unicodedata.normalize("NFD", char)):
        case [letter, mark] if letter.isascii() and mark in _ACCENTS:
            # An accent over an i takes the place of its dot.
            base = r"\i" if letter == "i" and _ACCENTS[mark] not in "dc" else letter
            return f"\\{_ACCENTS[mark]}{{{base}}}"
    return None
