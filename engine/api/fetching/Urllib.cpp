// urllib.request, with urllib.error and the parts of urllib.parse that build a URL.

#include "engine/api/fetching/WebModules.h"
#include "engine/host/Paths.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Stream.h"
#include "engine/library/python/Streams.h"

namespace stagelight::web {
namespace {

const Type &openUrlType();
const Type &urlRequestType();

class OpenUrl final : public py::BufferedStream {
public:
    explicit OpenUrl(Fetched from) : fetched(std::move(from)) {
        canRead = isBinary = true;
        contents = fetched.bytes();
    }
    const Type *type() const override { return &openUrlType(); }
    void write(std::string_view /*data*/) override { check(false, "not writable"); }

    const Fetched fetched;
};

class UrlRequest final : public py::Holder<UrlRequest, 1> {
public:
    const Type *type() const override { return &urlRequestType(); }
};

const Type &openUrlType() {
    constexpr auto status = [](Call &call) { return Value::integer(call.self<OpenUrl>().fetched.status); };
    constexpr auto url = [](Call &call) { return Value::string(call.self<OpenUrl>().fetched.location); };
    constexpr auto headers = [](Call &call) { return makeHeaders(call.self<OpenUrl>().fetched); };
    static const Type &type = py::builtinType({
        .name = "http.client.HTTPResponse",
        .parent = py::textFileType().ancestors().front().get(),
        .methods = {py::property("status", "HTTP's status.", status),
                    py::property("code", "HTTP's status.", status),
                    {"getcode", "", "HTTP's status.", "", status},
                    py::property("url", "Where it came from, after redirects.", url),
                    {"geturl", "", "Where it came from, after redirects.", "", url},
                    py::property("headers", "Its type and length.", headers),
                    {"info", "", "Its type and length.", "", headers}},
        .lacking = "getheader getheaders reason msg version length",
    });
    return type;
}

const Type &urlRequestType() {
    static const Type &type = py::builtinType({
        .name = "urllib.request.Request",
        .constructor = {"Request", "url, data?, headers?, **options", "A URL to open.", "",
                        [](Call &call) {
                            py::refuseArguments(call, {1});
                            py::refuseKeywords(call);
                            checkHeaders(call.valueOr(2, makeList()));
                            return UrlRequest::of({Value::string(call.text(0))});
                        }},
        .methods = {{"add_header", "key, val", "Allows a User-Agent, which is not sent.", "",
                     [](Call &call) {
                         checkHeaders(makeTuple(call[1]));
                         return Value::none();
                     }},
                    py::property("full_url", "Its URL.",
                                 [](Call &call) { return call.self<UrlRequest>().held[0]; })},
        .lacking = "data headers host method get_method set_proxy",
    });
    return type;
}

std::string urlArgument(const Call &call) {
    const auto *request = call[0].tryAs<UrlRequest>();
    return std::string(request ? request->held[0].asString() : call.text(0));
}

Value openUrl(Call &call) {
    py::refuseArguments(call, {1});
    py::refuseKeywords(call);
    return make<OpenUrl>(fetchAsUrllib(urlArgument(call), patienceAt(call, 2)));
}

Value retrieveUrl(Call &call) {
    py::refuseArguments(call, {3});
    const Fetched fetched = fetchAsUrllib(urlArgument(call));
    const Value path = call.given(1) ? call[1] : Value::string(textOfPath(fetched.file));
    if (call.given(1)) {
        py::copyIntoFile(fetched.file, py::pathOf(path));
    }
    if (call.given(2)) {
        const Value size = py::sizeValue(std::filesystem::file_size(fetched.file));
        callWith(call.function(2), Value::integer(0), size, size);
        callWith(call.function(2), Value::integer(1), size, size);
    }
    return makeTuple(path, makeHeaders(fetched));
}

std::string quoteForUrl(std::string_view text, std::string_view safe, bool hasPlusForSpace) {
    std::string quoted;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        if ((code < 128 && std::isalnum(code)) ||
            std::string_view("_.-~").find(byte) != std::string_view::npos ||
            safe.find(byte) != std::string_view::npos) {
            quoted += byte;
        } else {
            quoted += byte == ' ' && hasPlusForSpace ? "+" : fmt::format("%{:02X}", code);
        }
    }
    return quoted;
}

std::map<std::string_view, Value> defineUrllib() {
    Module &request = Module::define("urllib.request");
    request.hasEffects = true;
    request.add("Request", Value(urlRequestType()));
    request.addFunctions({
        py::withEffects(
            {"urlopen", "url, data?, timeout?, **options", "Opens a URL, to read its bytes.", "", openUrl}),
        py::withEffects({"urlretrieve", "url, filename?, reporthook?, data?", "Copies a URL to a file.", "",
                         retrieveUrl}),
    });
    Module &error = Module::define("urllib.error");
    for (const char *name : {"urllib.error.URLError", "urllib.error.HTTPError"}) {
        const Type &type = pythonExceptionType(name);
        error.add(type.name(), Value(type));
        request.add(type.name(), Value(type));
    }
    Module &parse = Module::define("urllib.parse");
    parse.addFunctions({
        {"quote", "string, safe?", "Escapes text for a URL's path.", "",
         [](Call &call) {
             return Value::string(quoteForUrl(call.text(0), py::textOr(call, 1, "/"), false));
         }},
        {"quote_plus", "string, safe?", "Escapes text for a URL's query.", "",
         [](Call &call) { return Value::string(quoteForUrl(call.text(0), py::textOr(call, 1, ""), true)); }},
        {"urlencode", "query, doseq?", "Makes a URL's query from a dict.", "",
         [](Call &call) { return Value::string(encodeQuery(call[0], py::flagOr(call, 1, false))); }},
    });
    Module &package = Module::define("urllib");
    package.hasEffects = true;
    package.add("request", Value(request));
    package.add("error", Value(error));
    package.add("parse", Value(parse));
    return {{package.name, Value(package)},
            {request.name, Value(request)},
            {error.name, Value(error)},
            {parse.name, Value(parse)}};
}

} // namespace

Fetched fetchAsUrllib(const std::string &url, std::optional<double> patience) {
    if (url.find(':') == std::string::npos) {
        fail("ValueError", "unknown url type: " + py::repr(Value::string(url)), "Start it with https://.");
    }
    Fetched fetched = programDownloads().get(url, patience);
    if (fetched.error.empty()) {
        return fetched;
    }
    const Value reason = Value::string(fetched.error);
    if (fetched.status == 0) {
        py::failWith("urllib.error.URLError", {reason}, fmt::format("<urlopen error {}>", fetched.error),
                     fetched.remedy, {{"reason", reason}});
    }
    const Value status = Value::integer(fetched.status);
    py::failWith("urllib.error.HTTPError", {},
                 fmt::format("HTTP Error {}: {}", fetched.status, fetched.error), fetched.remedy,
                 {{"reason", reason}, {"code", status}, {"status", status}, {"url", Value::string(url)}});
}

std::string encodeQuery(const Value &fields, bool spreadsLists) {
    std::string query;
    py::forEach(
        fields.is(Kind::Dict) ? makeList(py::pairsOf(fields.as<Dict>())) : fields, [&](const Value &pair) {
            const Value value = py::getItem(pair, Value::integer(1));
            py::forEach(spreadsLists && isSequence(value) ? value : makeTuple(value), [&](const Value &item) {
                if (!spreadsLists || !item.isNone()) {
                    query += fmt::format("{}{}={}", query.empty() ? "" : "&",
                                         quoteForUrl(py::str(py::getItem(pair, Value::integer(0))), "", true),
                                         quoteForUrl(py::str(item), "", true));
                }
            });
        });
    return query;
}

Value urllibModule(std::string_view name) {
    if (!name.starts_with("urllib")) {
        return {};
    }
    static const std::map<std::string_view, Value> modules = defineUrllib();
    return modules.contains(name) ? modules.at(name) : Value();
}

} // namespace stagelight::web
