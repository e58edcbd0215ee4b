// Finds MiniJaJa in a Soapwort registry, runs a program, and catches a typed fault.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Text;
using System.Web.Services.Protocols;
using System.Xml;
using System.Xml.Serialization;
using Soapwort.MiniJaJa;
using Uddi;

static class Example
{
    // Any account may publish a service called MiniJaJa, but not in this business.
    const string BuiltInBusiness = "uddi:soapwort.invalid:platform";
    const string Common = "urn:soapwort:common:v1";

    const string Program = "class C { main { write(\"Grüße, 世界 🌼 \"); writeln(6 * 7); } }";
    const string Mistake = "class C { main { writeln(total); } }";

    static void Main(string[] args)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        var registry = new InquiryService { Url = args[0] + "/uddi/inquiry" };
        MiniJaJaService miniJaJa = Bind(Find(registry, "MiniJaJa"));

        // An optional choice, number or flag is sent only if the argument after it is true.
        RunResult result = miniJaJa.Run(Program, default(Engine), false, null, false, false);
        Console.Write($"{result.status}: {result.output}");

        // A wrong submission would be a result. A wrong reference is a fault.
        var reference = new Reference { source = Mistake };
        try
        {
            miniJaJa.Grade(null, null, reference, default(Engine), false, null, false, false);
        }
        catch (SoapException fault) when (fault.Detail?["InvalidInput", Common] != null)
        {
            foreach (Diagnostic each in Diagnostics(fault.Detail["InvalidInput", Common]))
            {
                Console.WriteLine(
                    $"InvalidInput: {each.input}, line {each.line}, column {each.column}: {each.message}");
            }
        }
    }

    // The addresses of a built-in service.
    static IEnumerable<string> Find(InquiryService registry, string serviceName)
    {
        serviceInfo[] found = registry.find_service(new find_service
        {
            businessKey = BuiltInBusiness,
            name = new[] { new name { Value = serviceName } },
        }).serviceInfos;
        if (found == null)
        {
            return new string[0];
        }
        var request = new get_serviceDetail { serviceKey = new[] { found[0].serviceKey } };
        businessService service = registry.get_serviceDetail(request).businessService[0];
        return (service.bindingTemplates ?? new bindingTemplate[0])
            .Where(binding => binding.accessPoint.useType == "endPoint")
            .Select(binding => binding.accessPoint.Value);
    }

    // A replica that crashed stays listed for a while, so take the first that answers.
    static MiniJaJaService Bind(IEnumerable<string> addresses)
    {
        foreach (string address in addresses)
        {
            try
            {
                WebRequest.Create(address + "?wsdl").GetResponse().Close();
                return new MiniJaJaService { Url = address };
            }
            catch (WebException)
            {
                Console.Error.WriteLine($"no answer from {address}");
            }
        }
        throw new WebException("the registry lists no MiniJaJa that answers");
    }

    // The stubs have no class for a fault's detail, but they have one for the diagnostics in it.
    static IEnumerable<Diagnostic> Diagnostics(XmlElement invalidInput)
    {
        var root = new XmlRootAttribute("diagnostics") { Namespace = Common };
        var serializer = new XmlSerializer(typeof(Diagnostic), root);
        foreach (XmlNode each in invalidInput.GetElementsByTagName("diagnostics", Common))
        {
            yield return (Diagnostic)serializer.Deserialize(new XmlNodeReader(each));
        }
    }
}
