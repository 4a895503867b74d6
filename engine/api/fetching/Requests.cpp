// requests.get and its response.

#include "engine/api/fetching/WebModules.h"
#include "engine/library/python/Codecs.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"

namespace stagelight::web {
namespace {

constexpr std::string_view exceptionModule = "requests.exceptions";

const Type &responseType();

class Response final : public Object {
public:
    explicit Response(Fetched from) : fetched(std::move(from)) {
        const std::string charset = charsetOf(fetched);
        // HTTP's old default for text, which is why accents often come out wrong.
        encoding = !charset.empty()                                        ? Value::string(charset)
                   : fetched.contentType.find("text") != std::string::npos ? Value::string("ISO-8859-1")
                   : fetched.contentType.starts_with("application/json")   ? Value::string("utf-8")
                                                                           : Value::none();
    }

    const Type *type() const override { return &responseType(); }
    Value attribute(const Value &name) override { return name.asString() == "encoding" ? encoding : Value(); }
    bool setAttribute(const Value &name, const Value &value) override {
        return name.asString() == "encoding" && (encoding = value).isBound();
    }
    std::optional<std::string> repr() const override {
        return fmt::format("<Response [{}]>", fetched.status);
    }
    Value text() const {
        return Value::string(
            py::decode(fetched.bytes(), encoding.isNone() ? "utf-8" : py::str(encoding), "replace"));
    }

    const Fetched fetched;
    Value encoding;
};

const Fetched &fetchedOf(const Call &call) {
    return call.self<Response>().fetched;
}

Value isOk(Call &call) {
    return Value::boolean(fetchedOf(call).status < 400);
}

Value raiseForStatus(Call &call) {
    const Fetched &fetched = fetchedOf(call);
    if (fetched.status >= 400) {
        const std::string message =
            fmt::format("{} {} Error: {} for url: {}", fetched.status,
                        fetched.status < 500 ? "Client" : "Server", fetched.error, fetched.location);
        py::failWith("requests.exceptions.HTTPError", {Value::string(message)}, message, fetched.remedy,
                     {{"response", call[0]}});
    }
    return Value::none();
}

Value iterateLines(Call &call) {
    py::refuseArguments(call, {3});
    const Response &response = call.self<Response>();
    if (py::flagOr(call, 2, false) && !response.encoding.isNone()) {
        return py::iterate(py::invoke("splitlines", {response.text()}));
    }
    return py::iterate(py::invoke("splitlines", {py::makeBytes(response.fetched.bytes())}));
}

Value iterateContent(Call &call) {
    py::refuseArguments(call, {2});
    const auto size = static_cast<std::size_t>(
        std::max<std::int64_t>(1, py::indexOr(call, 1, call.has(1) ? INT32_MAX : 1)));
    return makeIterator([bytes = fetchedOf(call).bytes(), size, at = std::size_t{0}](Value &chunk) mutable {
        return at < bytes.size() &&
               (chunk = py::makeBytes(bytes.substr(std::exchange(at, at + size), size))).isBound();
    });
}

const Type &responseType() {
    static const Type &type = py::builtinType({
        .name = "requests.models.Response",
        .methods = {
            py::property("text", "Its body as text.", [](Call &call) { return call.self<Response>().text(); }),
            py::property("content", "Its body as bytes.", [](Call &call) { return py::makeBytes(fetchedOf(call).bytes()); }),
            py::property("status_code", "HTTP's status.", [](Call &call) { return Value::integer(fetchedOf(call).status); }),
            py::property("ok", "Whether the status is below 400.", isOk),
            py::property("reason", "The status in words.", [](Call &call) {
                return Value::string(fetchedOf(call).error.empty() ? "OK" : fetchedOf(call).error);
            }),
            py::property("url", "Where it came from, after redirects.", [](Call &call) { return Value::string(fetchedOf(call).location); }),
            py::property("headers", "Its type and length.", [](Call &call) { return makeHeaders(fetchedOf(call)); }),
            {"json", "", "Its body, read as JSON.", "", [](Call &call) {
                 return py::invoke("loads", {pythonModule("json"), call.self<Response>().text()});
             }},
            {"raise_for_status", "", "Raises HTTPError if the status is 400 or above.", "", raiseForStatus},
            {"iter_lines", "chunk_size?, decode_unicode?, delimiter?", "Its lines.", "", iterateLines},
            {"iter_content", "chunk_size?, decode_unicode?", "Its body in pieces.", "", iterateContent},
            {"close", "", "Does nothing: the whole body has arrived.", "", [](Call &) { return Value::none(); }},
            py::special("__bool__", "", isOk),
            py::special("__enter__", "", [](Call &call) { return call[0]; }),
            py::special("__exit__", "*error", [](Call &) { return Value::none(); }),
        },
        .lacking = "apparent_encoding cookies elapsed history is_redirect links raw request",
    });
    return type;
}

Value getUrl(Call &call) {
    py::refuseKeywords(call);
    std::string url(call.text(0));
    if (url.find("://") == std::string::npos) {
        fail("requests.exceptions.MissingSchema",
             fmt::format("Invalid URL {}: No scheme supplied.", py::repr(call[0])),
             "Start it with https://.");
    }
    const std::string query = !call.given(1)       ? ""
                              : call[1].isString() ? py::str(call[1])
                                                   : encodeQuery(call[1], true);
    if (!query.empty()) {
        url.insert(std::min(url.find('#'), url.size()),
                   (url.find('?') == std::string::npos ? "?" : "&") + query);
    }
    checkHeaders(call.given(2) ? call[2] : makeList());
    for (const std::size_t alwaysOn : {5, 6}) {
        if (call.has(alwaysOn) && !call[alwaysOn].isIdentical(Value::boolean(true))) {
            py::refuseArguments(call, {alwaysOn});
        }
    }
    Fetched fetched = programDownloads().get(url, patienceAt(call, 3));
    if (fetched.status == 0) {
        fail(fmt::format("{}.{}", exceptionModule,
                         fetched.error == Downloads::timedOut ? "Timeout" : "ConnectionError"),
             fmt::format("{} could not be fetched: {}", url, fetched.error), fetched.remedy);
    }
    return make<Response>(std::move(fetched));
}

Value defineRequests() {
    Module &requests = Module::define("requests");
    Module &exceptions = Module::define(std::string(exceptionModule));
    for (const std::string_view name :
         py::wordsOf("RequestException ConnectionError HTTPError Timeout MissingSchema")) {
        const Value type(pythonExceptionType(fmt::format("{}.{}", exceptionModule, name)));
        exceptions.add(name, type);
        requests.add(name, type);
    }
    requests.hasEffects = true;
    requests.add("exceptions", Value(exceptions));
    requests.addFunctions({py::withEffects(
        {"get", "url, params?, *, headers?, timeout?, stream?, allow_redirects?, verify?, **options",
         "Fetches a URL.", "", getUrl})});
    return Value(requests);
}

} // namespace

Value requestsModule(std::string_view name) {
    if (name != "requests" && name != exceptionModule) {
        return {};
    }
    static const Value requests = defineRequests();
    return name == exceptionModule ? py::attributeOf(requests, "exceptions") : requests;
}

} // namespace stagelight::web
