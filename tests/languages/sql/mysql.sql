/*!40101 SET NAMES utf8 */;
# What's for sale.
CREATE TABLE `items` (
  `id` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `key` varchar(20) CHARACTER SET ascii COMMENT 'the item\'s code',
  `changed` timestamp DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP,
  PRIMARY KEY (`id`),
  KEY `by_key` (`key`(5)),
  FULLTEXT KEY words (`key`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;

DELIMITER $$
CREATE DEFINER=`root`@`localhost` PROCEDURE restock(IN wanted INT)
BEGIN
  DECLARE done INT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN
    ROLLBACK;
  END;
  IF wanted > 0 THEN
    CREATE TEMPORARY TABLE phantom (id int);
  END IF;
  CASE wanted WHEN 1 THEN SET done = 1; END CASE;
END$$

CREATE FUNCTION price(id INT) RETURNS DECIMAL(5,2) DETERMINISTIC
BEGIN
  RETURN 1;
END $$
DELIMITER ;

DELIMITER ;;
/*!50003 CREATE*/ /*!50017 DEFINER=`root`@`localhost`*/ /*!50003 TRIGGER `stamp` BEFORE INSERT ON `items` FOR EACH ROW BEGIN
  SET NEW.changed = NOW();
END */;;
DELIMITER ;

/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 DEFINER=`root`@`localhost` SQL SECURITY DEFINER */
/*!50001 VIEW `cheap` AS select `id` from `items` */;

CREATE OR REPLACE
  ALGORITHM = TEMPTABLE
  DEFINER = 'root'@'localhost'
  SQL SECURITY INVOKER
VIEW x$codes (code) AS SELECT `key` FROM items;

DELIMITER //
CREATE PROCEDURE nightly() COMMENT 'Runs once a day'
sweep: BEGIN
  /* don't end here */
  SELECT `end`, CASE WHEN 1 THEN CASE 2 WHEN 2 THEN 3 END END FROM items;
END sweep//
CREATE EVENT purge ON SCHEDULE EVERY 1 DAY DO DELETE FROM items//
DELIMITER ;
DELIMITER $$
CREATE FUNCTION described() RETURNS INT COMMENT '
    Call it as described(\'a\');
    '
BEGIN
  RETURN 1;
END$$
