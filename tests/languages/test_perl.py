"""SOAP::Lite reads no WSDL here, so it labels every value by its looks."""

import pytest

from tests.support import blocks

pytestmark = pytest.mark.clients

PRELUDE = r"""
use utf8;
use SOAP::Lite;
binmode STDOUT, ":encoding(UTF-8)";
my ($url, $version) = @ARGV;
sub call {
    my ($service, $operation, @fields) = @_;
    my $soap = SOAP::Lite->proxy("$url/soap/$service");
    $soap->soapversion($version)->envprefix("soap")->encprefix("soapenc") if $version eq "1.2";
    my $reply = $soap->default_ns("urn:soapwort:$service:v1")->call($operation, @fields);
    die $reply->faultstring if $reply->fault;
    return $reply;
}
"""
WORDS = r"""
my @words = ("007", "1.50", "+5", "3000000000", "1e5", "true", "urn:a", "2020-01-01", "é世界", "");
my $reply = call("automata", "MatchWords",
    SOAP::Data->name(language => {regex => "1.50"}), SOAP::Data->name(words => \@words));
print $_->attr->{word}, "|" for $reply->dataof("//verdicts");
print $reply->result->{acceptedCount};
"""
PARSE = r"""
sub shared { SOAP::Data->name(@_)->uri("urn:soapwort:common:v1") }
my $reply = call("parser", "Parse",
    SOAP::Data->name(grammar => \SOAP::Data->value(shared(text => "S → 1"), shared(start => "S"))),
    SOAP::Data->name(method => "llk"), SOAP::Data->name(text => 1), SOAP::Data->name(k => 3),
    SOAP::Data->name(summaryOnly => 1));
print join " ", %{$reply->result};
"""
MATCHED = "007|1.50|+5|3000000000|1e5|true|urn:a|2020-01-01|é世界||1"


@pytest.mark.parametrize("version", ["1.1", "1.2"])
def test_every_word_arrives_as_it_was_written(run, server, version):
    assert run("perl", "perl", "-e", PRELUDE + WORDS, server.url, version).stdout == MATCHED


def test_a_shared_record_a_number_and_a_flag(run, server):
    assert run("perl", "perl", "-e", PRELUDE + PARSE, server.url, "1.1").stdout == "accepted true"


def test_the_manual_s_call(run, server):
    (program,) = blocks("docs/languages.md#Perl", "perl")
    program = program.replace("http://127.0.0.1:8000", server.url)
    assert run("perl", "perl", "-e", program).stdout == "1\n"
