/* An ALSA device that a test plugs in and out through files in the home folder.
 *
 * It is there while `plugged` exists, will not start while `busy` exists, and plays at the rate that `plugged` holds.
 * For each stretch that it plays it adds a letter to `heard`: `#` for sound and `.` for silence. */
#define PIC
#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>

static FILE *open_at_home(const char *name, const char *mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("HOME"), name);
    return fopen(path, mode);
}

static int exists(const char *name) {
    FILE *file = open_at_home(name, "r");
    return file && fclose(file) == 0;
}

static int succeed(snd_pcm_ioplug_t *card) { return 0; }

static int configure(snd_pcm_ioplug_t *card, snd_pcm_hw_params_t *params) { return exists("busy") ? -EBUSY : 0; }

/* All that was written has been played, since writing takes as long as playing would. */
static snd_pcm_sframes_t position(snd_pcm_ioplug_t *card) { return card->appl_ptr; }

static snd_pcm_sframes_t play(snd_pcm_ioplug_t *card, const snd_pcm_channel_area_t *areas, snd_pcm_uframes_t offset,
                              snd_pcm_uframes_t frames) {
    if (!exists("plugged")) return -ENODEV;
    const float *samples = (const float *)areas->addr + offset * card->channels;
    char letter = '.';
    for (size_t index = 0; index < frames * card->channels; index++) {
        if (samples[index] != 0) letter = '#';
    }
    FILE *heard = open_at_home("heard", "a");
    if (heard) {
        fputc(letter, heard);
        fclose(heard);
    }
    usleep(frames * 1000000 / card->rate);
    return frames;
}

static int release(snd_pcm_ioplug_t *card) { return close(card->poll_fd); }

static const snd_pcm_ioplug_callback_t callbacks = {
    .start = succeed, .stop = succeed, .hw_params = configure, .pointer = position, .transfer = play, .close = release,
};

SND_PCM_PLUGIN_DEFINE_FUNC(mock) {
    FILE *plugged = open_at_home("plugged", "r");
    if (!plugged) {
        SNDERR("the mock is unplugged");
        return -ENODEV;
    }
    unsigned rate;
    int has_rate = fscanf(plugged, "%u", &rate) == 1;
    fclose(plugged);
    if (!has_rate) return -ENODEV;

    snd_pcm_ioplug_t *card = calloc(1, sizeof *card);
    card->version = SND_PCM_IOPLUG_VERSION;
    card->name = "mock";
    card->flags = SND_PCM_IOPLUG_FLAG_BOUNDARY_WA;
    card->callback = &callbacks;
    card->poll_fd = open("/dev/null", O_WRONLY);
    card->poll_events = POLLOUT;
    int error = snd_pcm_ioplug_create(card, name, stream, mode);
    if (error < 0) return error;
    const unsigned access = SND_PCM_ACCESS_RW_INTERLEAVED, format = SND_PCM_FORMAT_FLOAT;
    snd_pcm_ioplug_set_param_list(card, SND_PCM_IOPLUG_HW_ACCESS, 1, &access);
    snd_pcm_ioplug_set_param_list(card, SND_PCM_IOPLUG_HW_FORMAT, 1, &format);
    snd_pcm_ioplug_set_param_minmax(card, SND_PCM_IOPLUG_HW_RATE, rate, rate);
    snd_pcm_ioplug_set_param_minmax(card, SND_PCM_IOPLUG_HW_CHANNELS, 2, 2);
    snd_pcm_ioplug_set_param_minmax(card, SND_PCM_IOPLUG_HW_PERIOD_BYTES, 8192, 8192);
    snd_pcm_ioplug_set_param_minmax(card, SND_PCM_IOPLUG_HW_PERIODS, 2, 4);
    *pcmp = card->pcm;
    return 0;
}
SND_PCM_PLUGIN_SYMBOL(mock);
