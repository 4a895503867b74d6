#pragma once

class QPushButton;
class QString;

namespace stagelight {

/// A quiet switch for a panel's header.
QPushButton *makeToggle(const QString &text, const QString &tip);

} // namespace stagelight
