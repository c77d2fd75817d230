#include "recognise/tones.h"

#include "base/numbers.h"

enum {
    SAMPLE_PIXELS = 1 << 20, /* Enough for any share that matters, and a millisecond's work. */
    FEWEST_ROWS = 16,        /* All that two colours need: only their shares are in question. */
    LEAST_CONTRAST = 20,     /* Two tones that are closer are one, with noise. */
    PEAK_RADIUS = 2,         /* Noise spreads a tone over a few levels. */
};

/* Where several thresholds part the pixels alike, this is the middle one. */
static int otsu_split(const struct tones *tones)
{
    double sum = 0, dark = 0, dark_sum = 0, best = 0;
    int first = LEVELS / 2, last = LEVELS / 2;
    for (int level = 0; level < LEVELS; level++)
        sum += level * (double)tones->counts[level];
    for (int split = 1; split < LEVELS; split++) {
        if (tones->counts[split - 1] == 0) {
            last += best > 0 && last == split - 1;
            continue;
        }
        dark += (double)tones->counts[split - 1];
        dark_sum += (split - 1) * (double)tones->counts[split - 1];
        double light = (double)tones->total - dark;
        double gap = light > 0 ? (sum - dark_sum) / light - dark_sum / dark : 0;
        if (dark * light * gap * gap > best) {
            best = dark * light * gap * gap;
            first = last = split;
        }
    }
    return (first + last) / 2;
}

/* The commonest level in a range, or `otherwise` if none occurs. */
static int peak(const struct tones *tones, int least, int most, int otherwise)
{
    uint64_t best = 0;
    for (int level = least; level <= most; level++) {
        uint64_t near = tones->counts[level];
        for (int other = max_int(level - PEAK_RADIUS, least);
             near && other <= min_int(level + PEAK_RADIUS, most); other++)
            near += tones->counts[other];
        if (near > best) {
            best = near;
            otherwise = level;
        }
    }
    return otherwise;
}

static void sum_up(struct tones *tones)
{
    tones->total = 0;
    tones->distinct = 0;
    for (int level = 0; level < LEVELS; level++) {
        tones->total += tones->counts[level];
        tones->distinct += tones->counts[level] > 0;
    }
    tones->split = otsu_split(tones);
    tones->ink = peak(tones, 0, tones->split - 1, 0);
    tones->paper = peak(tones, tones->split, LIGHTEST, LIGHTEST);
}

void tones_survey(struct tones *tones, const struct plane *plane)
{
    const struct image *image = &plane->image;
    int rows = image->depth == 1 ? FEWEST_ROWS : max_int(FEWEST_ROWS, SAMPLE_PIXELS / image->width);
    *tones = (struct tones){0};
    plane_count(plane, rows, tones->counts);
    /* A short palette names the tones that a sample may have missed. */
    if (rows < image->height && image->colours <= 2)
        for (int index = 0; index < image->colours; index++)
            tones->counts[plane->level[index]]++;
    sum_up(tones);
}

bool tones_drop_page(struct tones *tones)
{
    for (int level = tones->split; level < LEVELS; level++)
        tones->counts[level] = 0;
    sum_up(tones);
    return tones->distinct > 1 && tones->paper - tones->ink >= LEAST_CONTRAST;
}

double tones_share(const struct tones *tones, int least, int most)
{
    uint64_t count = 0;
    for (int level = max_int(least, 0); level <= min_int(most, LIGHTEST); level++)
        count += tones->counts[level];
    return (double)count / (double)tones->total;
}

int tones_threshold(const struct tones *tones, int caution)
{
    int span = caution < 0 ? tones->split - tones->ink - 1 : tones->paper - tones->split;
    return tones->distinct <= 2 ? tones->split : tones->split + span * caution / 100;
}
