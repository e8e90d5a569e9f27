"""What can be on screen. A scene never imports another: it hands one of these names to `app.go`."""

# A module in this folder, and what in it makes the scene.
PLAY = "play.Play"
LEARNING = "learning.Learning"
RESULT = "result.Result"
INVITATION = "invitation.Invitation"
OPEN_HAND = "open_hand.OpenHand"
OPEN_COUNTS = "learning.OpenCounts"

MENU = "menu.main_menu"
STATISTICS = "statistics.Statistics"
BUTTON_TEST = "button_test.ButtonTest"
PRACTICE = "practice.start_or_stop"
PRACTICE_REQUEST = "practice.request"
SUMMARY = "summary.Summary"
NOTICE = "notices.notice"
NEWER_SAVE = "notices.newer_save"
_PLAYERS = "players.menu"

# The two menus: each item's name, and its scene, which is given the app and a way back.
MAIN_ITEMS = (
    ("Brain", "menu._brain"),
    ("Match length", "menu._match_length"),
    ("Statistics", STATISTICS),
    ("Watch it learn", "menu._watch"),
    ("Players", _PLAYERS),
    ("Open hand", "menu._open_hand"),
    ("More", "menu._more"),
)
MORE_ITEMS = (
    ("Turn sound off", "menu._sound"),
    ("Actuary's practice", PRACTICE),
    ("Button test", "menu._button_test"),
    ("Erase everything", "menu._erase"),
)

# These are pages of text. They need adafruit_display_text and no brain, so those take turns in RAM.
PAGES = (MENU, BUTTON_TEST, PRACTICE_REQUEST, SUMMARY, NOTICE, NEWER_SAVE) + tuple(
    scene for _, scene in MAIN_ITEMS + MORE_ITEMS
)
