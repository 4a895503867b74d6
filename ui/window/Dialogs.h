#pragma once

#include <QString>

class QMessageBox;
class QWidget;

/// The window's standard dialogs.
namespace stagelight {

/// Fills in a box whose words may quote the user's.
void setMessage(QMessageBox &box, const QString &headline, const QString &details);
void showError(QWidget *window, const QString &headline, const QString &details);

/// Where file dialogs start: the folder of the most recent program, else the user's documents.
QString startFolder();

/// Asks where to write a file. `filters` look like "Image (*.png)"; a name typed without an ending gets the
/// chosen filter's. Empty if the user cancels.
QString askSavePath(QWidget *window, const QString &title, const QString &suggestion,
                    const QStringList &filters);

} // namespace stagelight
