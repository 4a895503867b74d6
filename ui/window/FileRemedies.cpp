#include "ui/window/FileRemedies.h"

#include "engine/host/Paths.h"
#include "engine/host/ProgramPath.h"
#include "engine/host/Trash.h"
#include "engine/trace/Trace.h"
#include "ui/document/Document.h"
#include "ui/window/Dialogs.h"
#include "ui/window/PathLiterals.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace stagelight {
namespace {

/// The part of the failure's headline that the pattern captures, or nothing.
QString pathInFailure(const Diagnostic &failure, const QString &pattern) {
    return QRegularExpression(pattern).match(QString::fromStdString(failure.headline())).captured(1);
}

ProgramPath asProgramMeans(const QString &path, const Document &document) {
    return {path.toStdString(), pathFromText(document.folder().toStdString())};
}

/// Only Spark's own output goes, from where the program may write, and never what the program reads.
bool isReplaceable(const std::filesystem::path &folder, const Document &document) {
    const auto holds = [](const std::filesystem::path &outer, const std::filesystem::path &inner) {
        std::error_code error;
        const std::filesystem::path top = std::filesystem::canonical(outer, error);
        return !error && isWithin(std::filesystem::canonical(inner, error), top);
    };
    const std::array writable{pathFromText(document.folder().toStdString()),
                              pathFromText(QDir::tempPath().toStdString()), clusterFolder()};
    return isSparkOutput(folder) &&
           std::ranges::any_of(writable, [&](const auto &place) { return holds(place, folder); }) &&
           std::ranges::none_of(document.runTrace()->inputFiles,
                                [&](const std::string &input) { return holds(folder, pathFromText(input)); });
}

/// Writing and deleting fail in the same words, and must not be turned on a file that the user chooses.
bool opensForReading(const SourceFile &source, Span call) {
    static const QRegularExpression reads(R"(\b(open|read_text|fromFile|FileReader|FileInputStream)\()");
    static const QRegularExpression writes(R"(["']([wax][bt+]*|r[bt]?\+[bt]?)["'])");
    const QString code = QString::fromUtf8(source.text(
        {source.line(source.locate(call.begin).line).begin, source.line(source.locate(call.end).line).end}));
    return code.contains(reads) && !code.contains(writes);
}

QString missingInput(const Diagnostic &failure, const SourceFile &source) {
    QString path =
        pathInFailure(failure, R"((?|InvalidInputException: Input path does not exist: file:(.+))"
                               R"(|InvalidInputException: Input Pattern file:(.+) matches 0 files)"
                               R"(|\[PATH_NOT_FOUND\] Path does not exist: file:(.+)\. SQLSTATE))");
    if (!path.isEmpty() || !opensForReading(source, failure.span)) {
        return path;
    }
    const std::vector<PathLiteral> quoted =
        pathLiterals(pathInFailure(failure, R"(FileNotFoundError: .*?directory: (.+))").toStdString(),
                     SourceLanguage::Python);
    return quoted.empty()
               ? pathInFailure(failure, R"(FileNotFoundException: (.+) \(No such file or directory\))")
               : quoted.front().written;
}

} // namespace

FileRemedies::FileRemedies(Document &document) : document(document) {
    for (const auto signal : {&Document::staleChanged, &Document::runFinished}) {
        connect(&document, signal, this, &FileRemedies::showRemedy);
    }
}

void FileRemedies::showRemedy() {
    hide();
    if (const std::optional<Problem> problem = document.problem();
        problem && problem->origin == Problem::Origin::Run) {
        offerReplacing(problem->diagnostic);
        offerChoosing(problem->diagnostic);
    }
}

void FileRemedies::offerReplacing(const Diagnostic &failure) {
    const QString path = pathInFailure(
        failure,
        R"((?:FileAlreadyExistsException: Output directory|\[PATH_ALREADY_EXISTS\] Path) file:(.+) already exists)");
    const std::filesystem::path folder = asProgramMeans(path, document).location;
    if (path.isEmpty() || !isReplaceable(folder, document)) {
        return;
    }
    const auto replace = [this, folder] {
        try {
            // Something may have been put in it since the offer was made.
            if (isReplaceable(folder, document)) {
                moveToTrash(folder);
            }
            emit remedied();
        } catch (const std::filesystem::filesystem_error &error) {
            showError(this, tr("The folder was not replaced."), error.what());
        }
    };
    offer(
        tr("“%1” holds earlier output. Replacing it moves that to “%2”, where it is kept for up to 30 days.")
            .arg(QDir::toNativeSeparators(path),
                 QDir::toNativeSeparators(QString::fromStdString(textOfPath(Trash::folder())))),
        tr("Re&place it and run"), replace);
}

void FileRemedies::offerChoosing(const Diagnostic &failure) {
    const QString path = missingInput(failure, document.source());
    if (path.isEmpty()) {
        return;
    }
    std::vector<PathLiteral> naming = pathLiterals(document.text(), document.language());
    const std::string name = asProgramMeans(path, document).name;
    std::erase_if(naming, [&](const PathLiteral &literal) {
        return asProgramMeans(literal.written, document).name != name;
    });
    // Of several bare words that are alike, there is no telling which is the path.
    if (naming.empty() || (naming.size() > 1 && naming.front().isBareWord())) {
        return;
    }
    const QString written = naming.front().written;
    offer(tr("The program reads “%1”, which was not found. Choose the file, and the program will name it "
             "instead.")
              .arg(written),
          tr("&Choose the file…"), [this, naming, written] {
              const std::string before = document.text();
              const QString chosen =
                  QFileDialog::getOpenFileName(this, tr("Find “%1”").arg(written), document.folder());
              if (chosen.isEmpty() || document.text() != before) {
                  return;
              }
              std::vector<TextEdit> edits;
              edits.reserve(naming.size());
              for (const PathLiteral &literal : naming) {
                  edits.push_back({literal.span, literalForPath(chosen, document.folder())});
              }
              document.apply(tr("Choose input"), std::move(edits));
              emit remedied();
          });
}

} // namespace stagelight
