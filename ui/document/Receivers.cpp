#include "ui/document/Receivers.h"

#include "engine/pipeline/Links.h"
#include "ui/document/Languages.h"

#include <algorithm>
#include <map>

namespace stagelight {
namespace {

using pipeline::Holder;
using pipeline::isOneOf;

constexpr auto receiverHolders =
    std::to_array<std::pair<Receiver, Holder>>({{Receiver::Context, Holder::Context},
                                                {Receiver::Rdd, Holder::Rdd},
                                                {Receiver::PipeMaker, Holder::PipeMaker},
                                                {Receiver::Pipe, Holder::Pipe},
                                                {Receiver::Grouped, Holder::Grouped},
                                                {Receiver::Pipe, Holder::ValuePipe},
                                                {Receiver::Session, Holder::Session},
                                                {Receiver::Frame, Holder::Frame},
                                                {Receiver::Groups, Holder::FrameGroups},
                                                {Receiver::Keyed, Holder::FrameKeyed}});

/// Names that mean the same in any program, as variables, members or types.
std::optional<Receiver> wellKnown(std::string_view name) {
    static const std::map<std::string_view, Receiver> known{{"sc", Receiver::Context},
                                                            {"sparkContext", Receiver::Context},
                                                            {"SparkContext", Receiver::Context},
                                                            {"spark", Receiver::Session},
                                                            {"sqlContext", Receiver::Session},
                                                            {"SparkSession", Receiver::SessionBuilder},
                                                            {"TypedPipe", Receiver::PipeMaker},
                                                            {"Window", Receiver::Window},
                                                            {"functions", Receiver::Functions},
                                                            {"toDF", Receiver::Frame},
                                                            {"toDS", Receiver::Frame}};
    const auto found = known.find(name);
    return found == known.end() ? std::nullopt : std::optional(found->second);
}

/// None if no block calls this method on such an owner.
std::optional<Receiver> blockResult(Receiver owner, std::string_view name, SourceLanguage language) {
    const auto on = std::ranges::find(receiverHolders, owner, &std::pair<Receiver, Holder>::first);
    const bool isScalding = owner >= Receiver::PipeMaker && owner <= Receiver::Grouped;
    for (const pipeline::BlockType *type :
         pipeline::typesOf(name, isScalding ? pipeline::Api::Scalding : pipeline::sparkApi(language))) {
        if (on != receiverHolders.end() && type->entrance == pipeline::Entrance::None &&
            type->worksOn(on->second)) {
            const auto gives =
                std::ranges::find(receiverHolders, type->gives, &std::pair<Receiver, Holder>::second);
            return type->gives == Holder::AsInput   ? owner
                   : gives == receiverHolders.end() ? Receiver::Other
                                                    : gives->first;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<OperationInfo> methodsOf(Receiver receiver, SourceLanguage language) {
    static_assert(static_cast<int>(Receiver::Keyed) - static_cast<int>(Receiver::Session) ==
                  static_cast<int>(FrameOwner::Keyed));
    if (receiver >= Receiver::Session) {
        return frameOperations(
            static_cast<FrameOwner>(static_cast<int>(receiver) - static_cast<int>(Receiver::Session)),
            language);
    }
    if (receiver == Receiver::Other || receiver == Receiver::SessionBuilder) {
        return {};
    }
    std::vector<OperationInfo> methods =
        receiver >= Receiver::PipeMaker ? scaldingOperations() : sparkOperations(language);
    std::erase_if(methods, [&](const OperationInfo &method) {
        return method.isOnContext != (receiver == Receiver::Context || receiver == Receiver::PipeMaker) ||
               (method.isPerKey && receiver != Receiver::Grouped);
    });
    if (receiver == Receiver::Rdd) {
        std::ranges::copy(frameOperations(FrameOwner::Rdd, language), std::back_inserter(methods));
    }
    return methods;
}

ReceiverGuesser::ReceiverGuesser(std::string_view text, SourceLanguage language)
    : text(text), language(language), all(traitsOf(language).tokenize(text)) {
    std::erase_if(all, [](const Token &token) { return token.kind == Token::Kind::Comment; });
    // Scala's interpolated strings come in pieces.
    for (std::size_t i = 1; i < all.size(); ++i) {
        if (all[i].kind == Token::Kind::String && all[i - 1].kind == Token::Kind::String &&
            all[i].span.begin == all[i - 1].span.end) {
            all[i].span.begin = std::exchange(all[i - 1].span, {}).begin;
        }
    }
    std::erase_if(all, [](const Token &token) { return token.span.empty(); });
    const auto startsLine = [&](int token) {
        const std::size_t before = token == 0 ? 0 : all[token - 1].span.end;
        return token == 0 || text.substr(before, all[token].span.begin - before).find_first_of("\r\n") !=
                                 std::string_view::npos;
    };
    for (int token = 0; token < std::ssize(all); ++token) {
        if (all[token].kind == Token::Kind::Keyword && isOneOf(word(token), "import from package") &&
            startsLine(token)) {
            const int first = token;
            while (token + 1 < std::ssize(all) && (!startsLine(token + 1) || isOneOf(word(token), ", ( {"))) {
                ++token;
            }
            imports.emplace_back(first, token);
        }
    }
}

std::string_view ReceiverGuesser::word(int token) const {
    return token < 0 || token >= std::ssize(all) ? std::string_view()
                                                 : text.substr(all[token].span.begin, all[token].span.size());
}

bool ReceiverGuesser::isName(int token) const {
    return token >= 0 && token < std::ssize(all) && all[token].kind == Token::Kind::Name;
}

int ReceiverGuesser::openBracket(int token) const {
    for (int depth = 0; --token >= 0;) {
        depth += isOneOf(word(token), ") ] }") ? 1 : isOneOf(word(token), "( [ {") ? -1 : 0;
        if (depth < 0) {
            break;
        }
    }
    return token;
}

int ReceiverGuesser::closeBracket(int open) const {
    for (int depth = 1; depth > 0 && open + 1 < std::ssize(all);) {
        ++open;
        depth += isOneOf(word(open), "( [ {") ? 1 : isOneOf(word(open), ") ] }") ? -1 : 0;
    }
    return open;
}

/// The text of the last import that mentions a name.
std::string_view ReceiverGuesser::importOf(std::string_view name) const {
    std::string_view found;
    for (const auto &[first, last] : imports) {
        for (int token = first; token <= last; ++token) {
            found = word(token) == name
                        ? text.substr(all[first].span.begin, all[last].span.end - all[first].span.begin)
                        : found;
        }
    }
    return found;
}

bool ReceiverGuesser::hasFunction(std::string_view name) const {
    return language == SourceLanguage::Scala ||
           importOf(name).find("sql.functions") != std::string_view::npos ||
           importOf("*").find("sql.functions") != std::string_view::npos;
}

std::optional<Receiver> ReceiverGuesser::assignedBefore(int token, int depth) const {
    for (int target = token - 1; target >= 0; --target) {
        if (word(target) != word(token) || word(target - 1) == ".") {
            continue;
        }
        if (const std::string_view type = word(target + 1) == ":" ? word(target + 2) : "";
            isOneOf(type, "DataFrame Dataset TypedPipe SparkSession SparkContext RDD")) {
            return type == "TypedPipe"      ? Receiver::Pipe
                   : type == "SparkSession" ? Receiver::Session
                   : type == "RDD"          ? Receiver::Rdd
                                            : wellKnown(type).value_or(Receiver::Frame);
        }
        if (word(target + 1) != "=" || isOneOf(word(target - 1), "( ,")) {
            continue;
        }
        // The value ends where its chain of members and brackets does.
        int end = target + (word(target + 2) == "new" ? 3 : 2);
        end = isOneOf(word(end), "( [ {") ? closeBracket(end) : end;
        while (word(end + 1) == "." ||
               (isOneOf(word(end + 1), "( [ {") &&
                text.substr(all[end].span.end, all[end + 1].span.begin - all[end].span.end).find('\n') ==
                    std::string_view::npos)) {
            end = word(end + 1) == "." ? end + 2 : closeBracket(end + 1);
        }
        if (end < token) {
            return endingAt(end, depth);
        }
    }
    return std::nullopt;
}

Receiver ReceiverGuesser::named(int token, int depth) const {
    const std::string_view name = word(token);
    if (std::ranges::any_of(
            imports, [&](const auto &import) { return import.first <= token && token <= import.second; })) {
        return Receiver::Other;
    }
    if (const auto known = wellKnown(name)) {
        return *known;
    }
    if (word(token - 1) == ".") {
        return member(endingAt(token - 2, depth), name);
    }
    if (const auto assigned = assignedBefore(token, depth)) {
        return *assigned;
    }
    if (word(token + 1) == "(" && hasFunction(name) &&
        !describeFrameOperation(FrameOwner::Functions, name).empty()) {
        return member(Receiver::Functions, name);
    }
    if (const std::string_view import = importOf(name); !import.empty() || name == "self") {
        return import.find("functions") == std::string_view::npos ? Receiver::Other : Receiver::Functions;
    }
    return name.ends_with("df") || name.ends_with("DF") || name.ends_with("Df") ? Receiver::Frame
                                                                                : Receiver::Rdd;
}

Receiver ReceiverGuesser::member(Receiver owner, std::string_view name) const {
    const bool isSetting = isOneOf(name, "option options format schema mode partitionBy");
    switch (owner) {
    case Receiver::SessionBuilder: return name == "getOrCreate" ? Receiver::Session : owner;
    case Receiver::Reader: return isSetting ? owner : Receiver::Frame;
    case Receiver::Writer: return isSetting ? owner : Receiver::Other;
    case Receiver::MissingValues: return Receiver::Frame;
    case Receiver::Functions: return name == "broadcast" ? Receiver::Frame : Receiver::Column;
    case Receiver::Other: return isOneOf(name, "rdd") ? Receiver::Rdd : owner;
    case Receiver::Session:
        return name == "read" ? Receiver::Reader
                              : blockResult(owner, name, language).value_or(Receiver::Other);
    case Receiver::Frame:
        return name == "write" ? Receiver::Writer
               : name == "na"
                   ? Receiver::MissingValues
                   : blockResult(owner, name, language)
                         .value_or(isOneOf(name, "columns dtypes schema stat toPandas") ? Receiver::Other
                                                                                        : Receiver::Column);
    default: return blockResult(owner, name, language).value_or(owner);
    }
}

Receiver ReceiverGuesser::endingAt(int token, int depth) const {
    constexpr int deepest = 300;
    if (token < 0 || ++depth > deepest) {
        return Receiver::Other;
    }
    if (isName(token)) {
        return named(token, depth);
    }
    if (!isOneOf(word(token), ") ] }")) {
        return word(token).starts_with("$\"") || word(token - 1) == "$" ? Receiver::Column : Receiver::Other;
    }
    const int callee = openBracket(token) - 1;
    if (!isName(callee) && !isOneOf(word(callee), ") ] }")) {
        return word(token) == ")" ? endingAt(token - 1, depth) : Receiver::Other;
    }
    const Receiver result = endingAt(callee, depth);
    // As in df["age"] and Scala's df("age").
    const bool picksColumn = result == Receiver::Frame && isName(callee) && word(callee - 1) != "." &&
                             all[callee + 2].kind == Token::Kind::String;
    return picksColumn ? Receiver::Column : result;
}

} // namespace stagelight
