#pragma once

#include <QString>

class QLabel;
class QWidget;

/// Qt guesses whether a string is markup. A user's text never is.
namespace stagelight {

/// For setToolTip and QToolTip::showText: shows the text as it is, with its spaces and line breaks.
QString plainToolTip(const QString &text);

/// A label that shows whatever it is given as plain text. See Appearance for the roles.
QLabel *plainLabel(const QString &text, const char *role = "", QWidget *parent = nullptr);

} // namespace stagelight
