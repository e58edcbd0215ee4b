"""This subject's own limits."""

from soapwort.base.budget import Limit

NET_NODES = Limit(
    "netNodes",
    10_000,
    "the net has more than {} places and transitions",
    "This also bounds the statements of a program with semaphores.",
)
NET_WORDS = Limit("netWords", 200_000, "the net or the marking has more than {} words and signs")
MARKINGS = Limit(
    "markings",
    500_000,
    "there are more than {} markings to explore",
    "This also bounds the states of a program with semaphores.",
)
