#include "recognise/histogram.h"

#include "base/numbers.h"

enum {
    SAMPLE_PIXELS = 1 << 20, /* Enough for any share that matters, and a millisecond's work. */
    FEWEST_ROWS = 16,        /* All that two colours need: only their shares are in question. */
    PEAK_RADIUS = 2,         /* Noise spreads a tone over a few levels. */
};

/* Where several thresholds part the pixels alike, this is the middle one. */
static int otsu_threshold(const struct histogram *histogram)
{
    double sum = 0, dark = 0, dark_sum = 0, best = 0;
    int first = LEVELS / 2, last = LEVELS / 2;
    for (int level = 0; level < LEVELS; level++)
        sum += level * (double)histogram->counts[level];
    for (int split = 1; split < LEVELS; split++) {
        if (histogram->counts[split - 1] == 0) {
            last += best > 0 && last == split - 1;
            continue;
        }
        dark += (double)histogram->counts[split - 1];
        dark_sum += (split - 1) * (double)histogram->counts[split - 1];
        double light = (double)histogram->total - dark;
        double gap = light > 0 ? (sum - dark_sum) / light - dark_sum / dark : 0;
        if (dark * light * gap * gap > best) {
            best = dark * light * gap * gap;
            first = last = split;
        }
    }
    return (first + last) / 2;
}

/* The commonest level in a range, or `otherwise` if none occurs. */
static int peak(const struct histogram *histogram, int least, int most, int otherwise)
{
    uint64_t best = 0;
    for (int level = least; level <= most; level++) {
        uint64_t near = histogram->counts[level];
        for (int other = max_int(level - PEAK_RADIUS, least);
             near && other <= min_int(level + PEAK_RADIUS, most); other++)
            near += histogram->counts[other];
        if (near > best) {
            best = near;
            otherwise = level;
        }
    }
    return otherwise;
}

static void sum_up(struct histogram *histogram)
{
    histogram->total = 0;
    histogram->distinct = 0;
    for (int level = 0; level < LEVELS; level++) {
        histogram->total += histogram->counts[level];
        histogram->distinct += histogram->counts[level] > 0;
    }
    histogram->otsu = otsu_threshold(histogram);
    histogram->ink = peak(histogram, 0, histogram->otsu - 1, 0);
    histogram->paper = peak(histogram, histogram->otsu, LIGHTEST, LIGHTEST);
}

void histogram_of(struct histogram *histogram, const struct plane *plane, struct rectangle area)
{
    const struct image *image = &plane->image;
    int rows = image->depth == 1 ? FEWEST_ROWS : max_int(FEWEST_ROWS, SAMPLE_PIXELS / image->width);
    *histogram = (struct histogram){0};
    plane_count_area(plane, area, rows, histogram->counts);
    /* A short palette names the tones that a sample may have missed. */
    if (rows < image->height && image->colours <= 2)
        for (int index = 0; index < image->colours; index++)
            histogram->counts[plane->level[index]]++;
    sum_up(histogram);
}

double histogram_share(const struct histogram *histogram, int least, int most)
{
    uint64_t count = 0;
    for (int level = max_int(least, 0); level <= min_int(most, LIGHTEST); level++)
        count += histogram->counts[level];
    return (double)count / (double)histogram->total;
}

int histogram_threshold(const struct histogram *histogram, int caution)
{
    int span =
        caution < 0 ? histogram->otsu - histogram->ink - 1 : histogram->paper - histogram->otsu;
    return histogram->distinct <= 2 ? histogram->otsu : histogram->otsu + span * caution / 100;
}
