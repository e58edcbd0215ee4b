<?php
// Finds MiniJaJa in a Soapwort registry, runs a program, and catches a typed fault.

declare(strict_types=1);

// Any account may publish a service called MiniJaJa, but not in this business.
const BUILT_IN_BUSINESS = 'uddi:soapwort.invalid:platform';

const PROGRAM = 'class C { main { write("Grüße, 世界 🌼 "); writeln(6 * 7); } }';
const MISTAKE = 'class C { main { writeln(total); } }';

function client(string $address): SoapClient
{
    return new SoapClient("$address?wsdl", [
        'features' => SOAP_SINGLE_ELEMENT_ARRAYS, // Or a list of one would not be an array.
        'cache_wsdl' => WSDL_CACHE_NONE,
    ]);
}

/** The addresses of a built-in service. */
function find(SoapClient $registry, string $name): iterable
{
    $found = $registry->find_service(['businessKey' => BUILT_IN_BUSINESS, 'name' => ['_' => $name]]);
    foreach ($found->serviceInfos->serviceInfo ?? [] as $info) {
        [$service] = $registry->get_serviceDetail(['serviceKey' => $info->serviceKey])->businessService;
        foreach ($service->bindingTemplates->bindingTemplate ?? [] as $binding) {
            if ($binding->accessPoint->useType === 'endPoint') {
                yield $binding->accessPoint->_;
            }
        }
    }
}

/** A replica that crashed stays listed for a while, so take the first that answers. */
function bind(iterable $addresses): SoapClient
{
    foreach ($addresses as $address) {
        try {
            return client($address);
        } catch (SoapFault) {
            fwrite(STDERR, "no answer from $address\n");
        }
    }
    throw new RuntimeException('the registry lists no MiniJaJa that answers');
}

$miniJaJa = bind(find(client("$argv[1]/uddi/inquiry"), 'MiniJaJa'));

$result = $miniJaJa->Run(['source' => PROGRAM])->RunResult;
echo "$result->status: $result->output";

// A wrong submission would be a result. A wrong reference is a fault.
try {
    $miniJaJa->Grade(['reference' => ['source' => MISTAKE]]);
} catch (SoapFault $fault) {
    // PHP reads a fault's detail without the schema, so here a list of one is not an array.
    $diagnostics = $fault->detail->InvalidInput->diagnostics ?? throw $fault;
    foreach (is_array($diagnostics) ? $diagnostics : [$diagnostics] as $each) {
        echo "InvalidInput: $each->input, line $each->line, column $each->column: $each->message\n";
    }
}
