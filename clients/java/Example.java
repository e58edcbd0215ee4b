// Finds MiniJaJa in a Soapwort registry, runs a program, and catches a typed fault.

import java.io.PrintStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.xml.ws.WebServiceException;
import org.uddi.api_v3.*;
import soapwort.common.v1.*;
import soapwort.minijaja.v1.*;

public class Example {
    // Any account may publish a service called MiniJaJa, but not in this business.
    static final String BUILT_IN_BUSINESS = "uddi:soapwort.invalid:platform";

    static final String PROGRAM = "class C { main { write(\"Grüße, 世界 🌼 \"); writeln(6 * 7); } }";
    static final String MISTAKE = "class C { main { writeln(total); } }";

    public static void main(String[] args) throws Exception {
        var out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        Inquiry registry = new InquiryService(wsdl(args[0] + "/uddi/inquiry")).getInquiry();
        MiniJaJa miniJaJa = bind(find(registry, "MiniJaJa"));

        RunResult result = miniJaJa.run(PROGRAM, null, null, null);
        out.print(result.getStatus() + ": " + result.getOutput());

        // A wrong submission would be a result. A wrong reference is a fault.
        var reference = new Reference();
        reference.setSource(MISTAKE);
        try {
            miniJaJa.grade(List.of(), null, reference, null, null, null);
        } catch (InvalidInputFault fault) {
            for (Diagnostic each : fault.getFaultInfo().getDiagnostics()) {
                out.printf("InvalidInput: %s, line %d, column %d: %s%n",
                        each.getInput(), each.getLine(), each.getColumn(), each.getMessage());
            }
        }
    }

    /** The addresses of a built-in service. */
    static List<String> find(Inquiry registry, String serviceName) throws DispositionReportFault {
        var name = new Name();
        name.setValue(serviceName);
        var search = new FindService();
        search.setBusinessKey(BUILT_IN_BUSINESS);
        search.getName().add(name);
        ServiceInfos found = registry.findService(search).getServiceInfos();
        if (found == null) {
            return List.of();
        }
        var request = new GetServiceDetail();
        request.getServiceKey().add(found.getServiceInfo().get(0).getServiceKey());
        BindingTemplates bindings =
                registry.getServiceDetail(request).getBusinessService().get(0).getBindingTemplates();
        if (bindings == null) {
            return List.of();
        }
        return bindings.getBindingTemplate().stream()
                .map(BindingTemplate::getAccessPoint)
                .filter(point -> "endPoint".equals(point.getUseType()))
                .map(AccessPoint::getValue)
                .toList();
    }

    /** A replica that crashed stays listed for a while, so take the first that answers. */
    static MiniJaJa bind(List<String> addresses) throws MalformedURLException {
        for (String address : addresses) {
            try {
                return new MiniJaJaService(wsdl(address)).getMiniJaJa();
            } catch (WebServiceException down) {
                System.err.println("no answer from " + address);
            }
        }
        throw new WebServiceException("the registry lists no MiniJaJa that answers");
    }

    static URL wsdl(String address) throws MalformedURLException {
        return URI.create(address + "?wsdl").toURL();
    }
}
