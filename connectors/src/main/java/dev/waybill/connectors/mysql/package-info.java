/** MariaDB and MySQL, both through MariaDB Connector/J. */
package dev.waybill.connectors.mysql;
