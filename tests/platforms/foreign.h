/* A type that the schema admits with `extern`. Its size differs between platforms. */
#ifndef FOREIGN_H
#define FOREIGN_H

typedef struct Foreign {
    long number;
    void *address;
} Foreign;

#endif
