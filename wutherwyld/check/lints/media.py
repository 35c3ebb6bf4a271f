"""Pictures and sounds that some players of the published page would wait for, or not get."""

from wutherwyld.check.lints.context import Context
from wutherwyld.diagnostics.codes import Code
from wutherwyld.project.media_contents import format_of

# Each is some seconds of a phone's connection, before the page can show anything.
_MOST_MEGABYTES = {"picture": 2, "sound": 5}


def warn_of_media(context: Context) -> None:
    program = context.program
    used = filter(None, [*program.media.values(), program.title_page.cover])
    for media in {each.path: each for each in reversed([*used])}.values():
        try:
            megabytes = media.path.stat().st_size / 1_000_000
        except OSError:  # an editor lints some time after it checks
            continue
        if megabytes > (most := _MOST_MEGABYTES[media.sort]):
            message = f"This {media.sort} is {megabytes:,.1f} MB, and the page must load it whole."
            hint = f"Shrink or compress it to under {most} MB."
            context.warn(Code.LARGE_MEDIA, media.span, message, hint)
        if media.sort == "sound" and format_of(media.path) == "ogg":
            message = "This sound is Ogg, which iPhones before iOS 18.4 do not play."
            context.warn(Code.OGG_SOUND, media.span, message, "Convert it to MP3 or M4A.")
