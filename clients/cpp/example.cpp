// Finds MiniJaJa in a Soapwort registry, runs a program, and catches a typed fault.

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "MiniJaJa.nsmap"  // It lists the registry's namespace too.
#include "soapInquiryProxy.h"
#include "soapMiniJaJaProxy.h"

// Any account may publish a service called MiniJaJa, but not in this business.
const char BUILT_IN_BUSINESS[] = "uddi:soapwort.invalid:platform";

const char PROGRAM[] = R"(class C { main { write("Grüße, 世界 🌼 "); writeln(6 * 7); } })";
const char MISTAKE[] = "class C { main { writeln(total); } }";

[[noreturn]] void fail(soap *context) {
    soap_stream_fault(context, std::cerr);
    std::exit(1);
}

// The addresses of a built-in service.
std::vector<std::string> find(InquiryProxy &registry, const std::string &serviceName) {
    std::string business = BUILT_IN_BUSINESS;
    uddi__name name;
    name.__item = serviceName;
    uddi__find_USCOREservice search;
    search.businessKey = &business;
    search.name = {&name};
    uddi__serviceList found;
    if (registry.find_USCOREservice(&search, found) != SOAP_OK) fail(registry.soap);
    if (!found.serviceInfos) return {};

    uddi__get_USCOREserviceDetail request;
    request.serviceKey = {found.serviceInfos->serviceInfo.at(0)->serviceKey};
    uddi__serviceDetail detail;
    if (registry.get_USCOREserviceDetail(&request, detail) != SOAP_OK) fail(registry.soap);
    auto *bindings = detail.businessService.at(0)->bindingTemplates;
    if (!bindings) return {};

    std::vector<std::string> addresses;
    for (auto *binding : bindings->bindingTemplate) {
        auto *point = binding->accessPoint;
        if (point->useType && *point->useType == "endPoint") addresses.push_back(point->__item);
    }
    return addresses;
}

// False if nothing answers at the proxy's address.
bool runProgram(MiniJaJaProxy &miniJaJa) {
    minijaja__Run request;
    request.source = PROGRAM;
    minijaja__RunResponse response;
    int error = miniJaJa.Run(&request, response);
    if (error == SOAP_TCP_ERROR || error == SOAP_EOF) return false;
    if (error != SOAP_OK) fail(miniJaJa.soap);
    std::cout << response.RunResult->status << ": " << response.RunResult->output;
    return true;
}

// A wrong submission would be a result. A wrong reference is a fault.
void catchFault(MiniJaJaProxy &miniJaJa) {
    minijaja__Reference reference;
    reference.source = MISTAKE;
    minijaja__Grade request;
    request.reference = &reference;
    minijaja__GradeResponse response;
    if (miniJaJa.Grade(&request, response) == SOAP_OK) return;

    // gSOAP speaks SOAP 1.2 here. In 1.1, the member would be `detail`.
    auto *detail = miniJaJa.soap_fault() ? miniJaJa.soap_fault()->SOAP_ENV__Detail : nullptr;
    if (!detail || !detail->common__InvalidInput_) fail(miniJaJa.soap);
    for (auto *each : detail->common__InvalidInput_->diagnostics) {
        std::cout << "InvalidInput: ";
        if (each->input && each->line && each->column) {
            std::cout << *each->input << ", line " << *each->line << ", column " << *each->column
                      << ": ";
        }
        std::cout << each->message << "\n";
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        std::cerr << "usage: example URL\n";
        return 2;
    }
    // Without SOAP_C_UTFSTRING, a std::string is taken for Latin-1.
    std::string inquiry = std::string(argv[1]) + "/uddi/inquiry";
    InquiryProxy registry(inquiry.c_str(), SOAP_C_UTFSTRING);

    // A replica that crashed stays listed for a while, so take the first that answers.
    for (const std::string &address : find(registry, "MiniJaJa")) {
        MiniJaJaProxy miniJaJa(address.c_str(), SOAP_C_UTFSTRING);
        if (runProgram(miniJaJa)) {
            catchFault(miniJaJa);
            return 0;
        }
        std::cerr << "no answer from " << address << "\n";
    }
    std::cerr << "the registry lists no MiniJaJa that answers\n";
    return 1;
}
