#include "ui/window/Saving.h"

#include "engine/trace/Trace.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Document.h"
#include "ui/document/Languages.h"
#include "ui/window/Dialogs.h"
#include "ui/window/RecentFiles.h"
#include "ui/window/Relocation.h"
#include "ui/window/Samples.h"

#include <QMessageBox>
#include <QPushButton>

namespace stagelight {
namespace {

QStringList filesReadBy(const Document &document) {
    QStringList files;
    for (const auto &trace :
         {document.previewTrace(), document.isRunStale() ? nullptr : document.runTrace()}) {
        if (trace) {
            std::ranges::transform(trace->inputFiles, std::back_inserter(files), QString::fromStdString);
        }
    }
    return files;
}

/// Only an untitled program finds the samples' data without naming its place.
bool isBorrowedData(const Document &document, const QString &file) {
    const QString place = "samples/data/" + QFileInfo(file).fileName();
    return document.path().isEmpty() && isSamplePath(file) &&
           document.text().find(place.toStdString()) == std::string::npos;
}

/// Puts each where it will stand in again, unless the folder has a file of that name already.
void copyBorrowedData(const QStringList &files, SourceLanguage language, const QDir &folder) {
    QStringList wanted;
    for (const QString &file : files) {
        if (const QString name = QFileInfo(file).fileName();
            !folder.exists(name) && !folder.exists("data/" + name)) {
            wanted << samplesFolder() + "/data/" + name;
        }
    }
    Relocation({}, language, wanted, samplesFolder(), folder).copyInputs();
}

} // namespace

bool Saving::hasOwnFile() const {
    return !document.path().isEmpty() && !isSamplePath(document.path()) && !document.isNotebook();
}

bool Saving::save() {
    return hasOwnFile() ? confirmOverwrite() && saveTo(document.path()) : saveAs();
}

bool Saving::confirmOverwrite() {
    if (document.fileState() != Document::FileState::Changed) {
        return true;
    }
    QMessageBox box(window);
    setMessage(box, tr("Another application has changed “%1”.").arg(document.displayName()),
               tr("Saving would replace those changes. To keep both versions, use Save As."));
    const QPushButton *replace = box.addButton(tr("&Replace"), QMessageBox::DestructiveRole);
    box.setDefaultButton(box.addButton(QMessageBox::Cancel));
    box.exec();
    return box.clickedButton() == replace;
}

QString Saving::suggestedPath() const {
    if (!document.isNotebook()) {
        return hasOwnFile() ? document.path() : QDir(startFolder()).filePath(document.displayName());
    }
    const QString stem = QDir(document.folder()).filePath(QFileInfo(document.path()).completeBaseName());
    const QString ending = u'.' + traitsOf(document.language()).ending;
    QString path = stem + ending;
    for (int number = 2; QFileInfo::exists(path); ++number) {
        path = stem + u'_' + QString::number(number) + ending;
    }
    return path;
}

bool Saving::saveAs() {
    const LanguageTraits &language = traitsOf(document.language());
    const QString title = isSamplePath(document.path()) ? tr("Save Your Own Copy")
                          : document.isNotebook()       ? tr("Save the Notebook as a Program")
                                                        : tr("Save As");
    const QString path = askSavePath(window, title, suggestedPath(),
                                     {tr("%1 program (*.%2)").arg(language.name, language.ending)});
    if (isSamplePath(path)) {
        showError(window, tr("That folder holds Stagelight's own samples."),
                  tr("They are replaced when Stagelight is updated. Choose another folder for your copy."));
        return false;
    }
    return !path.isEmpty() && saveTo(path);
}

bool Saving::saveTo(const QString &path) {
    try {
        document.checkSavePath(path);
        const QDir folder = QFileInfo(path).dir();
        QStringList own;
        QStringList borrowed;
        for (const QString &file : filesReadBy(document)) {
            (isBorrowedData(document, file) ? borrowed : own) << file;
        }
        if (!keepInputs({document.text(), document.language(), own, document.folder(), folder})) {
            return false;
        }
        copyBorrowedData(borrowed, document.language(), folder);
        document.save(path);
    } catch (const DiskError &error) {
        return offerOtherPlace(error) && saveAs();
    }
    addRecentFile(document.path());
    return true;
}

bool Saving::offerOtherPlace(const DiskError &error) {
    QMessageBox box(window);
    setMessage(box, tr("The program was not saved."),
               tr("%1\n\nNothing was replaced, and your text is still in the window.").arg(error.what()));
    QPushButton *elsewhere = box.addButton(tr("Save &As…"), QMessageBox::ActionRole);
    box.setEscapeButton(box.addButton(QMessageBox::Ok));
    box.exec();
    return box.clickedButton() == elsewhere;
}

bool Saving::keepInputs(const Relocation &relocation) {
    const QStringList &lost = relocation.lostInputs();
    const auto repoint = [&] { document.apply(tr("Update paths"), relocation.repointingEdits()); };
    if (lost.isEmpty()) {
        return true;
    }
    if (isSamplePath(document.path()) && relocation.canCopy()) {
        relocation.copyInputs();
        return true;
    }
    if (document.path().isEmpty() && relocation.canRepoint()) {
        repoint();
        return true;
    }

    constexpr qsizetype mostListed = 6;
    const QString listed = lost.mid(0, mostListed).join(u'\n') + (lost.size() > mostListed ? "\n…" : "");
    QMessageBox box(window);
    setMessage(box, tr("The program would not find its data in that folder."),
               tr("These files are missing there, or differ:\n%1").arg(listed));
    QPushButton *copy =
        relocation.canCopy() ? box.addButton(tr("&Copy the Data"), QMessageBox::AcceptRole) : nullptr;
    QPushButton *point =
        relocation.canRepoint() ? box.addButton(tr("&Update the Paths"), QMessageBox::AcceptRole) : nullptr;
    box.addButton(tr("Save &Anyway"), QMessageBox::DestructiveRole);
    QPushButton *cancel = box.addButton(QMessageBox::Cancel);
    box.exec();
    if (copy && box.clickedButton() == copy) {
        relocation.copyInputs();
    } else if (point && box.clickedButton() == point) {
        repoint();
    }
    return box.clickedButton() != cancel;
}

bool Saving::confirmClose() {
    if (!document.isModified()) {
        return true;
    }
    QMessageBox box(window);
    setMessage(box, tr("Save the changes to “%1”?").arg(document.displayName()),
               isSamplePath(document.path())
                   ? tr("The sample stays as it is, and you get a copy of your own.")
               : document.isNotebook() ? tr("The notebook stays as it is, and you get a program beside it.")
                                       : tr("They will be lost otherwise."));
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace stagelight
