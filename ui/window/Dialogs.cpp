#include "ui/window/Dialogs.h"

#include "ui/window/RecentFiles.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QStandardPaths>

namespace stagelight {

void setMessage(QMessageBox &box, const QString &headline, const QString &details) {
    box.setWindowTitle(QCoreApplication::applicationName());
    // The informative text of Qt 6.4 ignores the format, so all of it goes in the main text.
    box.setTextFormat(Qt::RichText);
    box.setText("<p><b>" + headline.toHtmlEscaped() + "</b></p><p>" +
                details.toHtmlEscaped().replace(u'\n', "<br>") + "</p>");
}

void showError(QWidget *window, const QString &headline, const QString &details) {
    QMessageBox box(window);
    setMessage(box, headline, details);
    box.exec();
}

QString startFolder() {
    if (const QStringList recent = recentFiles(); !recent.isEmpty()) {
        return QFileInfo(recent.first()).path();
    }
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    return QFileInfo::exists(documents) ? documents : QDir::homePath();
}

QString askSavePath(QWidget *window, const QString &title, const QString &suggestion,
                    const QStringList &filters) {
    QFileDialog dialog(window, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    // The dialog adds the ending itself, so that it is the full name that it checks for an existing file.
    const auto useEndingOf = [&dialog](const QString &filter) {
        dialog.setDefaultSuffix(filter.section(u'.', -1).chopped(1));
    };
    useEndingOf(filters.first());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useEndingOf);
    dialog.selectFile(suggestion);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace stagelight
