// The headers of requests and responses.

#include "engine/api/fetching/WebModules.h"
#include "engine/library/python/Printing.h"

#include <boost/algorithm/string.hpp>

namespace stagelight::web {
namespace {

const Type &headersType();

class Headers final : public Object {
public:
    explicit Headers(Fetched fetched) : fetched(std::move(fetched)) {}
    const Type *type() const override { return &headersType(); }

    const Fetched fetched;
};

Value headerNamed(Call &call) {
    const Fetched &fetched = call.self<Headers>().fetched;
    if (boost::iequals(call.text(1), "content-type")) {
        return fetched.contentType.empty() ? call.valueOr(2, Value::none())
                                           : Value::string(fetched.contentType);
    }
    if (!boost::iequals(call.text(1), "content-length")) {
        unsupported("a response's headers other than Content-Type and Content-Length");
    }
    return Value::string(std::to_string(fetched.bytes().size()));
}

const Type &headersType() {
    static const Type &type = py::builtinType({
        .name = "http.client.HTTPMessage",
        .methods = {py::special("__getitem__", "name", headerNamed),
                    {"get", "name, default?", "A header's value.", "", headerNamed},
                    {"get_content_charset", "failobj?", "The encoding that the server names.", "",
                     [](Call &call) {
                         const std::string charset = charsetOf(call.self<Headers>().fetched);
                         return charset.empty() ? call.valueOr(1, Value::none())
                                                : Value::string(boost::to_lower_copy(charset));
                     }}},
        .lacking = "items keys values get_all get_content_type get_filename as_string",
    });
    return type;
}

} // namespace

void checkHeaders(const Value &headers) {
    py::forEach(headers, [](const Value &name) {
        if (!boost::iequals(py::str(name), "user-agent")) {
            unsupported(fmt::format("sending the header {}", py::repr(name)),
                        "A server is sent only the URL, which you see and agree to.");
        }
        Runtime &runtime = Runtime::current();
        runtime.settings.notice(runtime.at, "Stagelight sends its own User-Agent, not the program's.");
    });
}

std::optional<double> patienceAt(const Call &call, std::size_t index) {
    if (!call.given(index)) {
        return std::nullopt;
    }
    // A pair has the time to connect, and the time to read.
    const bool isPair =
        call[index].is(Kind::Tuple) && itemsOf(call[index]).size() == 2 && itemsOf(call[index])[1].isNumber();
    const double seconds = isPair ? itemsOf(call[index])[1].asNumber() : call.number(index);
    if (!(seconds > 0)) {
        fail("ValueError", "the timeout must be above 0");
    }
    return seconds;
}

std::string charsetOf(const Fetched &fetched) {
    const auto mark = boost::ifind_first(fetched.contentType, "charset=");
    const std::string rest(mark.end(), fetched.contentType.end());
    return boost::trim_copy_if(rest.substr(0, rest.find(';')), boost::is_any_of(" \"'"));
}

Value makeHeaders(const Fetched &fetched) {
    return make<Headers>(fetched);
}

} // namespace stagelight::web
