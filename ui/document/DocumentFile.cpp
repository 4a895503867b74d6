// The Document's side of its file.

#include "ui/document/DiskFiles.h"
#include "ui/document/Document.h"
#include "ui/document/Languages.h"
#include "ui/document/SpanMapping.h"

#include <QDir>
#include <QUndoStack>

namespace stagelight {

std::unique_ptr<Document> Document::open(const QString &path) {
    ProgramText program = readProgram(path);
    auto document = std::make_unique<Document>(std::move(program.text), program.language,
                                               QFileInfo(path).absoluteFilePath());
    if (program.isNotebook) {
        document->notebookPath = document->filePath;
    }
    return document;
}

void Document::checkSavePath(const QString &path) const {
    const QFileInfo target(path);
    const LanguageTraits &traits = traitsOf(textLanguage);
    if (hasExtension(path.toStdString(), ".ipynb") ||
        (!notebookPath.isEmpty() && target == QFileInfo(notebookPath))) {
        throw DiskError(tr("“%1” is a notebook's name, and notebooks are never written. Choose another name "
                           "that ends in .%2.")
                            .arg(target.fileName(), traits.ending));
    }
    if (path != filePath && languageOf(path.toStdString()) != textLanguage) {
        throw DiskError(tr("“%1” would not open as %2 again. Choose a name that ends in .%3.")
                            .arg(target.fileName(), traits.name, traits.ending));
    }
}

void Document::save(const QString &path) {
    checkSavePath(path);
    writeWholeFile(path, QByteArrayView(text()));
    const QString folderBefore = folder();
    filePath = QFileInfo(path).absoluteFilePath();
    file = SourceFile(displayName().toStdString(), text());
    textOnDisk = text();
    history->setClean();
    emit fileChanged();
    if (folder() != folderBefore) {
        invalidateResults();
    }
}

QString Document::displayName() const {
    if (isEventLog()) {
        return QFileInfo(logPath).fileName();
    }
    return filePath.isEmpty() ? tr("untitled") + u'.' + traitsOf(textLanguage).ending
                              : QFileInfo(filePath).fileName();
}

QString Document::folder() const {
    return filePath.isEmpty() ? QDir::homePath() : QFileInfo(filePath).absolutePath();
}

bool Document::isModified() const {
    return !history->isClean();
}

Document::FileState Document::fileState() const {
    try {
        return filePath.isEmpty() || readProgram(filePath).text == textOnDisk ? FileState::Same
                                                                              : FileState::Changed;
    } catch (const DiskError &) {
        return QFileInfo::exists(filePath) ? FileState::Changed : FileState::Gone;
    }
}

void Document::reload() {
    textOnDisk = readProgram(filePath).text;
    apply(tr("Reload"), {editBetween(text(), textOnDisk)});
    history->setClean();
}

Document::FileState Document::refresh() {
    retryFailedPreview();
    const FileState state = fileState();
    const bool hasEdits = text() != textOnDisk;
    if (state == FileState::Same) {
        if (!hasEdits) {
            history->setClean(); // the file may have been away
        }
        return state;
    }
    try {
        if (!hasEdits || readProgram(filePath).text == text()) {
            reload();
            return FileState::Same;
        }
    } catch (const DiskError &) { // NOLINT(bugprone-empty-catch): `state` tells of it
    }
    history->resetClean();
    return state;
}

} // namespace stagelight
