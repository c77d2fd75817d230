/* A file is a magic string, a version, the length of a header, the header, and the items. The
 * header is a Python dictionary: {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), } */
#include "formats/npy.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/samples.h"
#include "text/legend/table_maze.h"

#define NPY_MAGIC "\x93NUMPY"
#define SAVE_ADVICE "save one array of numbers with numpy.save()"

enum {
    VERSION_SIZE = 2,
    LAST_VERSION = 3,
    ZIP_NAME_LENGTH_AT = 26, /* In the header of an archive's first file. */
    ZIP_NAME_AT = 30,
    PICKLE_PROTOCOL = 0x80, /* The first opcode, from protocol 2 on. */
    LAST_PICKLE_PROTOCOL = 5,
};

static const double HALF_PRECISION = 1.0 / 2048;

struct npy_array {
    const struct hints *hints;
    struct number_rows rows;
    const uint8_t *items;
    struct sample_type type;
    bool is_by_columns;
    int floors; /* Of an array of three dimensions; or 0. */
};

static void read_row(const struct number_rows *rows, int y, double *numbers)
{
    const struct npy_array *array = rows->source;
    size_t size = (size_t)array->type.size;
    size_t first = (size_t)y * (array->is_by_columns ? 1 : (size_t)rows->width);
    if (array->is_by_columns && array->floors > 0) { /* The floor then changes fastest. */
        int height = rows->height / array->floors;
        first = (size_t)(y % height) * (size_t)array->floors + (size_t)(y / height);
    }
    size_t stride = array->is_by_columns ? (size_t)rows->height : 1;
    samples_read(array->type, array->items + first * size, stride * size, rows->width, numbers);
}

static bool is_npz(struct bytes file)
{
    size_t name_end = ZIP_NAME_AT + number_at(file, ZIP_NAME_LENGTH_AT, 2, false);
    if (!has_prefix(file, "PK\3\4") || name_end > file.size)
        return false;
    skip_bytes(&file, name_end - strlen(".npy"));
    return has_prefix(file, ".npy");
}

/* No UTF-8 text begins with this byte. */
static bool is_pickle(struct bytes file)
{
    if (file.size <= 2 || file.data[0] != PICKLE_PROTOCOL)
        return false;
    return file.data[1] >= 2 && file.data[1] <= LAST_PICKLE_PROTOCOL;
}

static bool is_from_numpy(struct bytes file)
{
    return has_prefix(file, NPY_MAGIC) || is_npz(file) || is_pickle(file);
}

static bool fail_damaged(struct error *error)
{
    return fail(error, "the header of the .npy file is damaged; " SAVE_ADVICE);
}

static bool fail_truncated(struct error *error)
{
    return fail(error, "the .npy file is cut short; save or copy it again");
}

/* The header from a key's value on; empty if it has no such key. */
static struct bytes value_of(struct bytes header, const char *key)
{
    skip_past(&header, key);
    skip_any(&header, "'\": ");
    return header;
}

static bool parse_type(struct npy_array *array, struct bytes type, struct error *error)
{
    const uint16_t one = 1;
    bool is_swapped = has_prefix(type, *(const uint8_t *)&one ? ">" : "<");
    skip_any(&type, "<>|=");
    if (type.size < 3)
        return fail_damaged(error);
    array->type = (struct sample_type){(char)type.data[0], type.data[1] - '0', is_swapped};
    return (sample_type_is_known(array->type) && !isdigit(type.data[2])) ||
           fail(error, "the NumPy array holds no plain numbers; convert it, as with astype(float)");
}

/* A length that is too great for any map stops growing. */
static uint64_t take_length(struct bytes *rest)
{
    uint64_t length = 0;
    for (; rest->size > 0 && isdigit(*rest->data); skip_bytes(rest, 1))
        if (length <= UINT32_MAX)
            length = length * 10 + (uint64_t)(*rest->data - '0');
    return length;
}

static bool parse_shape(struct npy_array *array, struct bytes shape, struct error *error)
{
    uint64_t lengths[3] = {0};
    size_t dimensions = 0;
    if (!skip_prefix(&shape, "("))
        return fail_damaged(error);
    for (skip_any(&shape, " "); shape.size > 0 && isdigit(*shape.data); dimensions++) {
        lengths[dimensions % 3] = take_length(&shape);
        skip_any(&shape, "L, "); /* Python 2 wrote long integers as 3L. */
    }
    if (!has_prefix(shape, ")"))
        return fail_damaged(error);
    if (dimensions == 3 && array->hints->has_floors) {
        array->floors = (int)(lengths[0] & INT32_MAX);
        lengths[0] =
            lengths[0] > INT32_MAX || lengths[1] > INT32_MAX ? UINT32_MAX : lengths[0] * lengths[1];
        lengths[1] = lengths[2];
    } else if (dimensions != 2) {
        return fail(error, "the NumPy array has %zu dimension%s, and a map has 2; %s", dimensions,
                    dimensions == 1 ? "" : "s",
                    dimensions < 2 ? "reshape it"
                                   : "save one slice of it, or add --floors if there are 3");
    }
    if (lengths[0] == 0 || lengths[1] == 0)
        return fail(error, "the NumPy array is empty");
    if (!check_map_size(lengths[1], lengths[0], array->hints->max_cells, error))
        return false;
    array->rows =
        (struct number_rows){(int)lengths[1], (int)lengths[0], read_row, array,
                             array->type.kind == 'f' && array->type.size == 2 ? HALF_PRECISION : 0};
    return true;
}

/* Moves the header off the front of the file. */
static bool take_header(struct bytes *file, struct bytes *header, struct error *error)
{
    uint8_t version[VERSION_SIZE];
    if (!skip_prefix(file, NPY_MAGIC) || !take_bytes(file, version, sizeof version))
        return fail_truncated(error);
    if (*version < 1 || *version > LAST_VERSION)
        return fail(error, "the .npy file is of version %d, and clew reads 1 to %d", *version,
                    LAST_VERSION);
    size_t length_size = *version == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
    size_t length = number_at(*file, 0, length_size, false);
    if (file->size < length_size || file->size - length_size < length)
        return fail_truncated(error);
    *header = (struct bytes){file->data + length_size, length};
    skip_bytes(file, length_size + length);
    return true;
}

static bool parse_array(struct npy_array *array, struct bytes file, struct error *error)
{
    struct bytes header;
    if (!take_header(&file, &header, error) ||
        !parse_type(array, value_of(header, "descr"), error) ||
        !parse_shape(array, value_of(header, "shape"), error))
        return false;
    struct bytes order = value_of(header, "fortran_order");
    array->is_by_columns = has_prefix(order, "True");
    if (!array->is_by_columns && !has_prefix(order, "False"))
        return fail_damaged(error);
    array->items = file.data;
    uint64_t cells = (uint64_t)array->rows.width * (uint64_t)array->rows.height;
    return file.size / (size_t)array->type.size >= cells || fail_truncated(error);
}

static bool open_array(void **state, const struct source *source, struct contents *contents,
                       struct error *error)
{
    (void)contents;
    if (is_npz(source->bytes))
        return fail(error, "this is a .npz archive of arrays; take one out, as with "
                           "`unzip -p FILE NAME.npy | clew`");
    if (is_pickle(source->bytes))
        return fail(error, "this is a Python pickle, which clew does not read; " SAVE_ADVICE);
    struct npy_array *array = *state = allocate(1, sizeof *array, error);
    if (!array)
        return false;
    array->hints = source->hints;
    return parse_array(array, source->bytes, error);
}

static bool read_array(void *state, size_t index, struct reading *reading, struct error *error)
{
    const struct npy_array *array = state;
    (void)index;
    return number_maze_read(&array->rows, array->floors, array->hints, &reading->source,
                            &reading->notes, error);
}

const struct reader NPY_READER = {
    .recognises = is_from_numpy, .open = open_array, .read = read_array, .close = free};
