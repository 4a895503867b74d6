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
    std::to_array<std::pair<Receiver, Holder>>({{CoreOwner::Context, Holder::Context},
                                                {CoreOwner::Rdd, Holder::Rdd},
                                                {CoreOwner::PipeMaker, Holder::PipeMaker},
                                                {CoreOwner::Pipe, Holder::Pipe},
                                                {CoreOwner::Grouped, Holder::Grouped},
                                                {CoreOwner::Pipe, Holder::ValuePipe},
                                                {FrameOwner::Session, Holder::Session},
                                                {FrameOwner::Frame, Holder::Frame},
                                                {FrameOwner::Groups, Holder::FrameGroups},
                                                {FrameOwner::Keyed, Holder::FrameKeyed}});

/// Names that mean the same in any program, as variables, members or types.
std::optional<Receiver> wellKnown(std::string_view name) {
    static const std::map<std::string_view, Receiver> known{
        {"sc", CoreOwner::Context},           {"sparkContext", CoreOwner::Context},
        {"SparkContext", CoreOwner::Context}, {"spark", FrameOwner::Session},
        {"sqlContext", FrameOwner::Session},  {"SparkSession", CoreOwner::SessionBuilder},
        {"TypedPipe", CoreOwner::PipeMaker},  {"Window", FrameOwner::Window},
        {"functions", FrameOwner::Functions}, {"toDF", FrameOwner::Frame},
        {"toDS", FrameOwner::Frame}};
    const auto found = known.find(name);
    return found == known.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Receiver> ofType(std::string_view type) {
    static const std::map<std::string_view, Receiver> known{{"DataFrame", FrameOwner::Frame},
                                                            {"Dataset", FrameOwner::Frame},
                                                            {"SparkSession", FrameOwner::Session},
                                                            {"SparkContext", CoreOwner::Context},
                                                            {"RDD", CoreOwner::Rdd},
                                                            {"TypedPipe", CoreOwner::Pipe}};
    const auto found = known.find(type);
    return found == known.end() ? std::nullopt : std::optional(found->second);
}

bool isScaldingOwner(Receiver owner) {
    return owner == CoreOwner::PipeMaker || owner == CoreOwner::Pipe || owner == CoreOwner::Grouped;
}

/// None if no block calls this method on such an owner.
std::optional<Receiver> blockResult(Receiver owner, std::string_view name, SourceLanguage language) {
    const auto on = std::ranges::find(receiverHolders, owner, &std::pair<Receiver, Holder>::first);
    for (const pipeline::BlockType *type : pipeline::typesOf(
             name, isScaldingOwner(owner) ? pipeline::Api::Scalding : pipeline::sparkApi(language))) {
        if (on != receiverHolders.end() && type->entrance == pipeline::Entrance::None &&
            type->worksOn(on->second)) {
            const auto gives =
                std::ranges::find(receiverHolders, type->gives, &std::pair<Receiver, Holder>::second);
            return type->gives == Holder::AsInput   ? owner
                   : gives == receiverHolders.end() ? CoreOwner::Other
                                                    : gives->first;
        }
    }
    return std::nullopt;
}

Receiver frameMember(FrameOwner owner, std::string_view name, SourceLanguage language) {
    const Receiver other = CoreOwner::Other;
    const bool isSetting = isOneOf(name, "option options format schema mode partitionBy");
    const std::optional<Receiver> ofBlock = blockResult(owner, name, language);
    switch (owner) {
    case FrameOwner::Reader: return isSetting ? owner : FrameOwner::Frame;
    case FrameOwner::Writer: return isSetting ? owner : other;
    case FrameOwner::MissingValues: return FrameOwner::Frame;
    case FrameOwner::Functions: return name == "broadcast" ? FrameOwner::Frame : FrameOwner::Column;
    case FrameOwner::Session: return name == "read" ? FrameOwner::Reader : ofBlock.value_or(other);
    case FrameOwner::Frame:
        return name == "write" ? FrameOwner::Writer
               : name == "na"
                   ? FrameOwner::MissingValues
                   : ofBlock.value_or(
                         isOneOf(name, "columns dtypes schema stat toPandas") ? other : FrameOwner::Column);
    default: return ofBlock.value_or(owner);
    }
}

} // namespace

std::vector<OperationInfo> methodsOf(Receiver receiver, SourceLanguage language) {
    if (const FrameOwner *owner = receiver.frameOwner()) {
        return frameOperations(*owner, language);
    }
    if (receiver == CoreOwner::Other || receiver == CoreOwner::SessionBuilder) {
        return {};
    }
    std::vector<OperationInfo> methods =
        isScaldingOwner(receiver) ? scaldingOperations() : sparkOperations(language);
    std::erase_if(methods, [&](const OperationInfo &method) {
        return method.isOnContext != (receiver == CoreOwner::Context || receiver == CoreOwner::PipeMaker) ||
               (method.isPerKey && receiver != CoreOwner::Grouped);
    });
    if (receiver == CoreOwner::Rdd) {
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
        if (const auto declared = word(target + 1) == ":" ? ofType(word(target + 2)) : std::nullopt) {
            return declared;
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
        return CoreOwner::Other;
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
        return member(FrameOwner::Functions, name);
    }
    if (const std::string_view import = importOf(name); !import.empty() || name == "self") {
        return import.find("functions") == std::string_view::npos ? Receiver(CoreOwner::Other)
                                                                  : FrameOwner::Functions;
    }
    return name.ends_with("df") || name.ends_with("DF") || name.ends_with("Df") ? Receiver(FrameOwner::Frame)
                                                                                : CoreOwner::Rdd;
}

Receiver ReceiverGuesser::member(Receiver owner, std::string_view name) const {
    if (const FrameOwner *frameOwner = owner.frameOwner()) {
        return frameMember(*frameOwner, name, language);
    }
    if (owner == CoreOwner::SessionBuilder) {
        return name == "getOrCreate" ? FrameOwner::Session : owner;
    }
    if (owner == CoreOwner::Other) {
        return name == "rdd" ? CoreOwner::Rdd : owner;
    }
    return blockResult(owner, name, language).value_or(owner);
}

Receiver ReceiverGuesser::endingAt(int token, int depth) const {
    constexpr int deepest = 300;
    if (token < 0 || ++depth > deepest) {
        return CoreOwner::Other;
    }
    if (isName(token)) {
        return named(token, depth);
    }
    if (!isOneOf(word(token), ") ] }")) {
        return word(token).starts_with("$\"") || word(token - 1) == "$" ? Receiver(FrameOwner::Column)
                                                                        : CoreOwner::Other;
    }
    const int callee = openBracket(token) - 1;
    if (!isName(callee) && !isOneOf(word(callee), ") ] }")) {
        return word(token) == ")" ? endingAt(token - 1, depth) : CoreOwner::Other;
    }
    const Receiver result = endingAt(callee, depth);
    // As in df["age"] and Scala's df("age").
    const bool picksColumn = result == FrameOwner::Frame && isName(callee) && word(callee - 1) != "." &&
                             all[callee + 2].kind == Token::Kind::String;
    return picksColumn ? FrameOwner::Column : result;
}

} // namespace stagelight
