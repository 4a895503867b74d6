#include "ui/document/Completion.h"

#include "ui/document/Languages.h"

#include <QRegularExpression>

#include <algorithm>

namespace stagelight {
namespace {

enum class Receiver : std::uint8_t { Rdd, Context, Other };

/// A guess from how the text so far uses the name, as nothing has run yet.
Receiver receiverNamed(const QString &name, const QString &before) {
    const auto hasLine = [&](const QString &pattern) {
        return before.contains(QRegularExpression(pattern.arg(QRegularExpression::escape(name)),
                                                  QRegularExpression::MultilineOption));
    };
    if (name == "sc" || name == "sparkContext" ||
        hasLine(R"(\b%1 *(:[^=\n]*)?= *(new +)?[\w.]*[Ss]parkContext(\(|\.getOrCreate|\r?$))")) {
        return Receiver::Context;
    }
    const bool isOther = QStringList{"self", "this", "spark"}.contains(name) ||
                         hasLine(R"(^[ \t]*(import|from|package) .*\b%1\b)");
    return isOther ? Receiver::Other : Receiver::Rdd;
}

} // namespace

Completion completionAfter(std::string_view before, SourceLanguage language) {
    std::vector<Token> tokens = traitsOf(language).tokenize(before);
    const auto lastWord = [&] {
        return QString::fromUtf8(before.substr(tokens.back().span.begin, tokens.back().span.size()));
    };
    Completion completion;
    QString typed;
    // The start of a name may be a keyword, as `for` is of `foreach`.
    if (!tokens.empty() &&
        (tokens.back().kind == Token::Kind::Name || tokens.back().kind == Token::Kind::Keyword)) {
        typed = lastWord();
        completion.typedLength = tokens.back().span.size();
        tokens.pop_back();
    }
    if (tokens.size() < 2 || lastWord() != "." ||
        tokens.back().span.end + completion.typedLength != before.size()) {
        return {};
    }
    do {
        tokens.pop_back();
    } while (tokens.size() > 1 && tokens.back().kind == Token::Kind::Comment);

    Receiver receiver = lastWord() == ")" || lastWord() == "}" ? Receiver::Rdd : Receiver::Other;
    if (tokens.back().kind == Token::Kind::Name) {
        receiver = receiverNamed(lastWord(), QString::fromUtf8(before));
    }
    for (const OperationInfo &method : sparkOperations(language)) {
        if (receiver == (method.isOnContext ? Receiver::Context : Receiver::Rdd) &&
            !method.name.starts_with('_') &&
            QString::fromUtf8(method.name).startsWith(typed, Qt::CaseInsensitive)) {
            completion.methods.push_back(method);
        }
    }
    std::ranges::stable_sort(completion.methods, {}, &OperationInfo::name);
    const auto repeats = std::ranges::unique(completion.methods, {}, &OperationInfo::name);
    completion.methods.erase(repeats.begin(), repeats.end());
    return completion;
}

} // namespace stagelight
